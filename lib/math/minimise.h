/* Bounded L-BFGS. */
#pragma once

#include "base/arena.h"

struct minimisation {
	/* Returns the value and fills the gradient. May return INFINITY. */
	double (*objective)(void *context, const double *at, double *gradient);
	void *context;
	size_t count;
	const double *low, *high;
	size_t evaluations; /* at most */
	double tolerance;   /* stop when several evaluations in a row gain less than this together */
};

/* Moves `at` to the best point that it finds, and returns the value there. */
double minimise(const struct minimisation *problem, double *at, struct arena *scratch);
