/* What learners that follow a gradient minimise: half the squared error, or for classes the logistic loss. */
#pragma once

#include "learn/learner.h"
#include "math/normal.h"
#include "math/simd.h"

static inline double loss_value(enum task task, double output, double target)
{
	const double margin = output * target;

	if (task == TASK_REAL)
		return (output - target) * (output - target) / 2;
	return fmax(-margin, 0) + log1p(exp(-fabs(margin)));
}

static inline float chance_from_log_odds(float log_odds)
{
	/* Beyond this the chance is 0 or 1 for every purpose, and exp is slow where it underflows. */
	const float limit = 15, raised = log_odds < -limit ? -limit : log_odds;

	return 1 / (1 + expf(raised > limit ? -limit : -raised));
}

/* The first derivative of the loss by the output. */
static inline float loss_slope(enum task task, float output, float target)
{
	return task == TASK_REAL ? output - target : chance_from_log_odds(output) - (target + 1) / 2;
}

/* The second derivative, from the first. */
static inline float loss_curvature(enum task task, float slope)
{
	return task == TASK_REAL ? 1 : fabsf(slope) * (1 - fabsf(slope));
}

/* The mean on the probit scale that, with this variance, stands for this chance. */
static inline double probit_mean(double chance, double variance)
{
	return normal_quantile(chance) * sqrt(1 + variance);
}
