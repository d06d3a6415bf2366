/* Each input's values in a few bins, which are what the sides of a region are made of. */
#pragma once

#include "space/trials.h"

enum {
	BIN_LIMIT = 64 /* so that a set of bins is one word */
};

/* A number's bins are ranges with about equal shares of the rows. Levels have one each, but rare ones share the last.
 */
struct axis {
	size_t count;
	bool is_ordered;
	double least[BIN_LIMIT], most[BIN_LIMIT]; /* the values that each bin holds */
	uint8_t *bins;				  /* of each row */
};

/* One for each input. There must be a row. */
MUST_USE struct axis *axes_create(struct arena *arena, const struct trials *trials);
