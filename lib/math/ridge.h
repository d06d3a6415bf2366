/*
 * Regularised least squares, min |A w - r|^2 + shift |w|^2, through whichever is smaller of the rows-by-rows matrix
 * A A' and the weights-by-weights matrix A' A. Both give the same answers.
 */
#pragma once

#include "base/arena.h"
#include "math/linear.h"

struct ridge {
	struct matrix slopes; /* A', weights by rows, which the caller fills */
	bool by_rows;
	size_t size;
	double *gram, *factor, *work;
};

struct ridge ridge_create(struct arena *arena, size_t weights, size_t rows);

/* The steps in order: prepare after each change of the slopes, then factor for each shift, then solve. */
void ridge_prepare(struct ridge *ridge);
MUST_USE bool ridge_factor(struct ridge *ridge, double shift);

/* Adds the solution for these residuals, times `factor`, to the weights. */
void ridge_solve(const struct ridge *ridge, const double *residuals, double factor, double *weights);

/*
 * With a shift of 1 the problem is Bayesian regression with a unit prior and unit noise. This gives, for each weight,
 * how far the data fix it (0 to 1), and for each row one less its leverage. Factor again before the next solve.
 */
void ridge_influence(struct ridge *ridge, double *fixed, double *slack, struct arena *scratch);

/*
 * Also for a shift of 1: a matrix V such that the weights' posterior covariance is I - V' V when by_rows, and
 * otherwise V' V. It takes the place of the factor or the slopes, and comes transposed when by_rows.
 */
struct matrix ridge_posterior_root(struct ridge *ridge);
