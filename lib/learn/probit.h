/* A yes-or-no result as a noisy number, so that learners of numbers can learn classes. */
#pragma once

#include "math/normal.h"

struct stand_in {
	double target, noise;
};

/*
 * The number and noise that would move a belief with this mean and variance just as the label (-1 or 1) does. It is
 * the site of expectation propagation (Rasmussen and Williams, 2006, section 3.6), and Newton's step for variance 0.
 */
static inline struct stand_in probit_stand_in(double label, double mean, double variance)
{
	const double scale = sqrt(1 + variance), margin = fmin(fmax(label * mean / scale, -30), 6);
	const double hazard = normal_density(margin) / normal_below(margin);

	return (struct stand_in){
		.target = label * scale * (margin + 1 / (margin + hazard)),
		.noise = (1 + variance) / (hazard * (margin + hazard)) - variance,
	};
}

/* Less the logarithm of the label's chance. */
static inline double probit_loss(double label, double mean)
{
	const double margin = label * mean;

	return margin > -30 ? -log(normal_below(margin)) : margin * margin / 2 + log(-margin * sqrt(2 * M_PI));
}
