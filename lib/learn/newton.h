/*
 * Trains a Bayesian net by damped Gauss-Newton steps. Each input's weights, and each layer's, have a prior of their
 * own, which is set along with the noise from the evidence (MacKay, 1992).
 */
#pragma once

#include "learn/net.h"

struct trained_net {
	double *weights;
	double *prior_spread; /* each weight's prior standard deviation */
	double *row_scale;    /* one over each row's noise, as a standard deviation */
	double noise;
	double fixed; /* how many weights the data fix */
};

/* Leaves all in the arena, and fills the fit's held-out predictions and optimism from the linearised net. */
struct trained_net newton_train(struct arena *arena, const struct net *net, const struct fit_request *request,
				size_t steps, struct fit *fit);
