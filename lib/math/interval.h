/* How far a rate or a mean over some rows can be trusted. With no rows every figure is NAN. */
#pragma once

#include "base/common.h"

/* An estimate and its 95% interval. */
struct interval {
	double value, low, high;
};

enum side {
	SIDE_LOW,
	SIDE_HIGH
};

/* Wilson's score interval for a rate. */
struct interval interval_wilson(size_t hits, size_t count);

/* Clopper and Pearson's exact bound: the true rate lies beyond it with a chance of at most `risk`. */
double rate_bound(size_t hits, size_t count, enum side side, double risk);

/*
 * A studentised bootstrap of sum(tops) / sum(bottoms), where neither is negative. On skewed terms such as squared
 * errors it covers much better than the percentile bootstrap. One pair alone has no interval.
 */
struct interval interval_ratio(const double *tops, const double *bottoms, size_t count, uint64_t seed);

enum {
	TALLY_GROUPS = 512
};

/*
 * A stream of numbers in constant memory. Start from { 0 }. Past TALLY_GROUPS, numbers are pooled in arbitrary groups
 * and the bootstrap draws groups, so a million rows cost it no more. The n-th number of any tally joins the same group.
 */
struct tally {
	size_t count;
	double sum, squares, largest;
	double group_sums[TALLY_GROUPS], group_sizes[TALLY_GROUPS];
};

void tally_add(struct tally *tally, double value);
size_t tally_groups(const struct tally *tally);

/* These two are for numbers that are never negative. */
struct interval tally_mean(const struct tally *tally, uint64_t seed);

/* A bound on the true mean that is wrong with a chance of about `risk`, provided that no number exceeds `worst`. */
double tally_bound(const struct tally *tally, double worst, enum side side, double risk);
