/* What each form of Gaussian process expects before it has seen any data. */
#pragma once

#include "learn/gp.h"
#include "learn/kernel.h"
#include "learn/learner.h"

/* A setting is mean + spread * s, where s follows Student's t. The search for s has a start and bounds. */
struct prior {
	double mean, spread, start, low, high;
};

/* Lengths and standard deviations are logarithms, and a share is log odds. */
struct gp_priors {
	struct prior length, level_length; /* the latter for a feature that stands for one level of a choice */
	struct prior share, solo, amplitude, noise;
	struct prior feature_bend, target_bend;
};

struct gp_priors gp_priors(enum gp_variant variant, enum task task, size_t inputs);
enum shape gp_shape(enum gp_variant variant);

/* Less the logarithm of the density of s, up to a constant, and the slope of that. */
double prior_penalty(double s);
double prior_slope(double s);
