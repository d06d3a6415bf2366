/* Learning curves, from a run's curve.csv or from the table that hone compare writes. */
#pragma once

#include "math/interval.h"
#include "view/exhibit.h"

/* How a metric is shown. */
struct measure {
	const char *metric, *words;
	bool is_rate;  /* of successes; it is shown as the percentage that is left */
	bool is_error; /* lower is better, and zero is perfect */
};

struct milestone {
	double trials, cost;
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

/* One series for each method. Returns how many there are. */
size_t series_read(const struct exhibit *exhibit, const char *output, const struct measure *measure,
		   struct series **series);

/* The number in the column of that name, or NAN. */
double number_named(const struct row *row, const char *name);
