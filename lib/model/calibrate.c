#include "model/calibrate.h"

#include "learn/probit.h"

enum {
	ITERATIONS = 30
};

/* Both factors are drawn towards 1 as if by this many rows that agree with it. */
static const double PRIOR_ROWS = 2;

/* Errors are taken to follow Student's t with this many degrees, so that one large one does not set the scale. */
static const double TAIL_DEGREES = 8;

static bool is_scored(struct held_out rows, size_t row)
{
	return isfinite(rows.mean[row]) && isfinite(rows.variance[row]);
}

static struct calibration first_guess(struct held_out rows)
{
	double squares = 1e-20, variances = 1e-20, count = 1e-20;

	for (size_t i = 0; i < rows.rows; i++) {
		if (is_scored(rows, i)) {
			squares += (rows.y[i] - rows.mean[i]) * (rows.y[i] - rows.mean[i]);
			variances += rows.variance[i];
			count++;
		}
	}
	return (struct calibration){ fmin(1, squares / variances), squares / count / 2 };
}

struct calibration calibrate_doubt(struct held_out rows, double noise)
{
	struct calibration fit = isnan(noise) ? first_guess(rows) : (struct calibration){ 1, noise };

	/* Each part grows by the ratio of the error that it is blamed for to the error that it promised. */
	for (int iteration = 0; iteration < ITERATIONS; iteration++) {
		struct calibration blamed = { PRIOR_ROWS / fit.doubt_factor, 1e-9 }, promised = { PRIOR_ROWS, 1e-9 };

		for (size_t i = 0; i < rows.rows; i++) {
			if (!is_scored(rows, i))
				continue;

			const double doubt = fit.doubt_factor * rows.variance[i];
			const double total = doubt + fit.noise / rows.weight[i] + 1e-30;
			const double raw = (rows.y[i] - rows.mean[i]) * (rows.y[i] - rows.mean[i]) / total;
			const double ratio = raw * (TAIL_DEGREES + 1) / (TAIL_DEGREES - 2 + raw), share = doubt / total;

			blamed.doubt_factor += share * ratio;
			promised.doubt_factor += share;
			blamed.noise += (1 - share) * ratio;
			promised.noise += 1 - share;
		}
		fit.doubt_factor *= pow(blamed.doubt_factor / promised.doubt_factor, 0.7);
		if (isnan(noise))
			fit.noise *= blamed.noise / promised.noise;
	}
	return fit;
}

double calibrate_sharpness(struct held_out rows)
{
	const double prior_precision = 2 * PRIOR_ROWS;
	double sharpness = 1;

	for (int iteration = 0; iteration < ITERATIONS / 5; iteration++) {
		double pull = prior_precision, precision = prior_precision;

		for (size_t i = 0; i < rows.rows; i++) {
			if (!is_scored(rows, i))
				continue;

			const double probit = rows.mean[i] / sqrt(1 + rows.variance[i]);
			const struct stand_in row = probit_stand_in(rows.y[i], sharpness * probit, 0);

			pull += rows.weight[i] * probit * row.target / row.noise;
			precision += rows.weight[i] * probit * probit / row.noise;
		}
		sharpness = clamp(pull / precision, 0.05, 4);
	}
	return sharpness;
}
