/* A companion that learns how much one trial scatters at each point, from a committee's held-out errors. */
#pragma once

#include "model/committee.h"

/*
 * True if the noise is clearly uneven. The companion then predicts the logarithm of its variance, on the standard
 * scale of the committee that gave the verdict, and is open.
 */
MUST_USE bool noise_fit(struct arena *arena, const struct dataset *data, const struct verdict *verdict,
			struct committee_plan plan, struct committee *companion);

/* Multiplies each row's weight by the usual variance over its own, and returns the logarithm of the usual one. */
double noise_weigh(const struct committee *companion, const struct dataset *data, double *weight,
		   struct arena *scratch);

void noise_predict(const struct committee *companion, struct points points, double *variance, struct arena *scratch);
