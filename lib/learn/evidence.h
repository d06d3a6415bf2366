/* How probable a Gaussian process's settings are, given the data, and the gradient of that. */
#pragma once

#include "learn/gp.h"
#include "learn/kernel.h"
#include "learn/learner.h"

/* What the process may also learn. A bend that is not learned is none. */
struct gp_form {
	enum gp_variant variant;
	bool bend_features, bend_target;
};

/*
 * Settings are in standard units of their priors, in this order: a length and a bend for each feature, a share and a
 * solo for each block, the amplitude, the noise and the target's bend. The other fields describe the last settings
 * solved.
 */
struct evidence {
	struct gp_form form;
	struct dataset data;
	size_t count; /* of settings */
	double *start, *low, *high;

	struct kernel kernel;
	double *share, *solo, *rate; /* a rate is one over a length */
	struct bends bends;
	double noise;
	struct columns points;
	double *target, *row_noise; /* for classes, the stand-ins for their labels */
	double *coefficients;	    /* the covariance's inverse times the targets */
	double *precision;	    /* that inverse's diagonal */

	struct evidence_work *work;
};

/* The process has an unknown mean too, with this variance. */
#define MEAN_VARIANCE 1.0

/* Borrows the data. Without `gradients` it needs far less memory, and only evidence_solve may be called. */
struct evidence *evidence_create(struct arena *arena, const struct dataset *data, struct gp_form form, bool gradients);

/* Less the logarithm of the settings' posterior density; INFINITY if the covariance is singular. */
double evidence_solve(struct evidence *evidence, const double *settings);

/* The same with its gradient, in the form that minimise takes. */
double evidence_objective(void *context, const double *settings, double *gradient);

/* After a solve: what the other rows say of this one. */
void evidence_leave_out(const struct evidence *evidence, size_t row, double *mean, double *variance);

/* After a solve: one sweep of expectation propagation over the labels' stand-ins. */
void evidence_propagate(struct evidence *evidence);
