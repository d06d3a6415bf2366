#include "learn/priors.h"

#include <math.h>

/* Tails this heavy let clear data switch an input off altogether. */
static const double DEGREES = 3;

/* For inputs from 0 to 1 and a standardised target. */
static struct gp_priors usual_priors(double inputs)
{
	return (struct gp_priors){
		.length = { log(0.4), 1, 0, -3.5, 7 },
		.level_length = { 0, 0.7, 0, -3.5, 7 },
		/* Of many inputs, only a few can interact. */
		.share = { -0.5 - log(fmax(inputs / 10, 1)), 2.5, -0.3, -10, 3.5 },
		.solo = { -1, 2, 0, -4, 4 },
		.amplitude = { 0, 2.5, 0, -2, 3 },
		/* Most rigs have little noise, but a search that starts with little gets stuck on short lengths. */
		.noise = { -6, 3, 1.4, -2, 2.3 },
		.feature_bend = { 0, 1, 0, -6, 6 },
		.target_bend = { 0, 1, 0, -4, 4 },
	};
}

struct gp_priors gp_priors(enum gp_variant variant, enum task task, size_t inputs)
{
	struct gp_priors priors = usual_priors((double)inputs);

	if (variant == GP_MATERN) {
		/* Distances over all inputs grow with the root of their number, and so should lengths. */
		const double length = 0.35 * sqrt((double)inputs);

		priors.length = (struct prior){ log(length), 1.7, 0.2, -3, 7 };
		priors.level_length = (struct prior){ log(2 * length), 0.7, 0.2, -3, 7 };
	} else if (variant == GP_GENTLE) {
		priors.length = (struct prior){ log(1.2), 1, -0.7, -3.5, 7 };
		priors.solo.mean = 0;
	}
	/* A probit must swing far for a class to be certain. */
	if (task == TASK_BINARY) {
		priors.amplitude = (struct prior){ 2, 1, 0, -3, 3 };
		priors.solo.mean += 1;
	}
	return priors;
}

enum shape gp_shape(enum gp_variant variant)
{
	return variant == GP_MATERN ? SHAPE_MATERN_5_2 : variant == GP_ROUGH ? SHAPE_MATERN_3_2 : SHAPE_GAUSSIAN;
}

double prior_penalty(double s)
{
	return (DEGREES + 1) / 2 * log1p(s * s / DEGREES);
}

double prior_slope(double s)
{
	return (DEGREES + 1) * s / (DEGREES + s * s);
}
