/* Learning curves of several methods, each run with several seeds, and what one method saves against another. */
#pragma once

#include "base/arena.h"
#include "math/interval.h"

/* A score against what had been spent on it, which rises. */
struct course {
	size_t count;
	double *spent, *score;
};

enum average {
	AVERAGE_PLAIN,
	AVERAGE_RATE,	  /* plain, and kept between 0 and 1 */
	AVERAGE_GEOMETRIC /* for errors, which differ between seeds by factors */
};

/* One method's runs, all read at the same places. */
struct bundle {
	size_t runs, count;
	enum average average;
	double *spent;
	double *scores; /* count by runs */
};

/* Covers the span that every run does, and so has no places if there is none. */
struct bundle bundle_create(struct arena *arena, const struct course *runs, size_t count, enum average average);

/* The mean over the runs at one place, with Student's interval. */
struct interval bundle_mean(const struct bundle *bundle, size_t place);

/* For errors. Nothing is extrapolated, and each ratio is the baseline's figure over the method's. */
struct saving {
	double error;		       /* the worse of those that the two mean curves end with */
	double needed, baseline_needs; /* to reach it */
	struct interval ratio;
	struct interval error_ratio; /* at the most that both have spent */
};

/* Both have places. The intervals are a bootstrap over seeds, which are paired where the runs are as many. */
struct saving bundle_saving(const struct bundle *method, const struct bundle *baseline, struct arena *scratch);
