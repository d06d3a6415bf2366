/*
 * One family of curves from 0..1 onto 0..1, log(1 + (e^amount - 1) p) / amount. It is a straight line for an amount
 * of 0, and the logarithm of a variable that runs from a to b for an amount of log(b / a). Learning the amount thus
 * finds logarithms, and milder or mirrored curves, without regard to units or to where zero lies.
 */
#pragma once

#include "base/common.h"

/* Carries on in a straight line beyond 0..1. The values may be bent in place; `change`, d/d(amount), may be NULL. */
void bend_values(double amount, const double *values, size_t count, double *bent, double *change);

/* A bend of values that run from low to high, after which they are standardised. */
struct scaled_bend {
	double amount, low, range, centre, spread;
};

/* Fills `bent`, and sets the logarithm of the map's Jacobian if asked. The values must not be all equal. */
struct scaled_bend scaled_bend_fit(double amount, const double *values, size_t count, double *bent,
				   double *log_jacobian);

/* Bends further values, which may lie beyond those that it was fitted to. */
void scaled_bend_apply(const struct scaled_bend *bend, const double *values, size_t count, double *bent);

/* The mean of the original value, where a bent one has this mean and variance. Also sets d(original) / d(bent). */
double scaled_bend_undo(const struct scaled_bend *bend, double bent, double variance, double *slope);
