/* Makes stated doubts and chances agree with errors on held-out rows. Rows with a NAN are left out. */
#pragma once

#include "learn/learner.h"

struct held_out {
	size_t rows;
	const double *y, *weight, *mean, *variance;
};

/* A row's squared error should be about doubt_factor * variance + noise / weight. */
struct calibration {
	double doubt_factor, noise;
};

/* Fits the noise too if it is given as NAN. */
struct calibration calibrate_doubt(struct held_out rows, double noise);

/* The factor on a learner's probit that best fits labels of -1 and 1. */
double calibrate_sharpness(struct held_out rows);
