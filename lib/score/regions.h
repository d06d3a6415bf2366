/*
 * Finds the box where misses are most concentrated, by Kulldorff's scan statistic, and believes it only if the same
 * search seldom does as well on shuffled misses.
 */
#pragma once

#include "base/random.h"
#include "score/regions_bins.h"

enum {
	REGION_SIDES = 4 /* more are too many to picture */
};

struct region_side {
	size_t input;
	uint64_t bins; /* a bit for each that is inside */
};

struct region {
	size_t count;
	struct region_side sides[REGION_SIDES];
};

/* Some rows of the axes. */
struct scan {
	const struct axis *axes;
	size_t inputs;
	const bool *misses; /* for every row of the axes */
	const size_t *rows; /* in random order, as only the first 20,000 are searched */
	size_t count;
};

size_t scan_misses(const struct scan *scan);

/* False if no region stands out. On evenly spread misses it is true once in a hundred times. */
MUST_USE bool region_find(const struct scan *scan, struct random *random, struct region *region, struct arena *scratch);

bool region_holds(const struct region *region, const struct axis *axes, size_t row);
