/* Learning curves, from a run's curve.csv or from the table that hone compare writes. */
#pragma once

#include "math/interval.h"
#include "view/exhibit.h"

/* How a metric is shown. */
struct measure {
	const char *metric, *compared; /* its names in a run's curve and in a comparison */
	const char *words;
	bool is_rate;  /* of successes; it is shown as the percentage that is left */
	bool is_error; /* lower is better, and zero is perfect */
};

struct milestone {
	double spent; /* trials or cost */
	struct interval score;
};

struct series {
	const char *method; /* "" for a run */
	size_t count;
	struct milestone *points;
};

/* The best measure of an output that the curves end with, or NULL. */
const struct measure *series_measure(const struct exhibit *exhibit, const char *output);

/* For a table with no space beside it; "" if it has no scores. */
const char *series_first_output(const struct exhibit *exhibit);

struct curves {
	const struct measure *measure;
	size_t count; /* of methods; 0 if there is nothing to show */
	struct series *series;
};

/* `spending` is "trials" or "cost". */
struct curves series_read(const struct exhibit *exhibit, const char *output, const char *spending);

/* Whether the latest scores come from the training trials themselves. */
bool series_is_cross_validated(const struct exhibit *exhibit);
