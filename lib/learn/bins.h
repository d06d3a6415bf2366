/* Features reduced to a few ordered bins, so that a tree finds its splits from histograms with no sorting. */
#pragma once

#include "learn/learner.h"

enum {
	MOST_BINS = 256
};

struct bins {
	size_t count;	      /* a power of two; a feature with few values leaves its last bins empty */
	const float *edges;   /* features by count: a value is past bin b if it is above edge b */
	const uint8_t *codes; /* the bin of each value, for the chosen rows by features */
};

/* Bins that hold about equal shares of the chosen rows. `shift`, from 0 to 1, slides the edges by up to a bin. */
struct bins bins_create(struct arena *arena, const struct dataset *data, const uint32_t *rows, size_t row_count,
			size_t count, double shift);
