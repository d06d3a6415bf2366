#include "score/regions_cause.h"

#include "math/interval.h"

#include <math.h>

enum {
	COMPARED_ROWS = 1000, /* with each other */
	ROWS_FOR_NOISE = 20   /* fewer cannot show that errors are independent */
};

/* Shares of the squared error. */
static const double MOST = 0.5, LITTLE = 0.25;

static double squared_error(struct residual residual)
{
	return isnan(residual.error) ? residual.doubt + residual.noise : residual.error * residual.error;
}

/* The output of which the region holds the largest share of the squared error, or NOT_FOUND. */
static size_t worst_output(const struct tested *tested, const struct scan *inside)
{
	const size_t outputs = tested->output_count;
	size_t worst = NOT_FOUND;
	double largest = 0;

	for (size_t output = 0; output < outputs; output++) {
		double here = 0, all = 0;

		for (size_t row = 0; row < tested->trials->rows; row++)
			all += fmax(squared_error(tested->residuals[row * outputs + output]), 0);
		for (size_t i = 0; i < inside->count; i++)
			here += fmax(squared_error(tested->residuals[inside->rows[i] * outputs + output]), 0);
		if (here > largest * all) {
			largest = here / all;
			worst = output;
		}
	}
	return worst;
}

static double distance(const struct scan *scan, size_t a, size_t b)
{
	double sum = 0;

	for (size_t i = 0; i < scan->inputs; i++) {
		const struct axis *axis = &scan->axes[i];
		const double apart = (double)(axis->bins[a] - axis->bins[b]) / (double)axis->count;

		sum += axis->is_ordered ? apart * apart : apart != 0;
	}
	return sum;
}

/* The share of the errors' square that a test has in common with its nearest neighbour: none, for pure noise. */
static double shared_part(const struct scan *inside, const double *errors, size_t count)
{
	double shared = 0, all = 0;

	for (size_t i = 0; i < count; i++) {
		double least = INFINITY, neighbour = NAN;

		for (size_t j = 0; j < count; j++) {
			const double apart = distance(inside, inside->rows[i], inside->rows[j]);

			if (j != i && apart < least && !isnan(errors[j])) {
				least = apart;
				neighbour = errors[j];
			}
		}
		if (!isnan(errors[i] * neighbour)) {
			shared += errors[i] * neighbour;
			all += errors[i] * errors[i];
		}
	}
	return all > 0 ? shared / all : NAN;
}

static enum cause cause_from_residuals(const struct tested *tested, const struct scan *inside, size_t output,
				       double *errors, size_t count)
{
	double noise = 0, all = 0;

	for (size_t i = 0; i < count; i++) {
		const struct residual residual = tested->residuals[inside->rows[i] * tested->output_count + output];

		errors[i] = residual.error;
		if (!isnan(residual.noise + squared_error(residual))) {
			noise += residual.noise;
			all += squared_error(residual);
		}
	}

	const double shared = shared_part(inside, errors, count);

	if (shared > MOST)
		return CAUSE_BIAS;
	if (all > 0)
		return noise > MOST * all ? CAUSE_NOISE : CAUSE_DOUBT;
	return shared < LITTLE && count >= ROWS_FOR_NOISE ? CAUSE_LIKELY_NOISE : CAUSE_UNKNOWN;
}

/* Chance alone does not make most tests miss, nor put the misses side by side. */
static enum cause cause_from_misses(const struct scan *inside, double *errors, size_t count)
{
	const struct interval rate = interval_wilson(scan_misses(inside), inside->count);

	for (size_t i = 0; i < count; i++)
		errors[i] = inside->misses[inside->rows[i]] - rate.value;
	return rate.low > MOST || shared_part(inside, errors, count) > MOST ? CAUSE_BIAS : CAUSE_UNKNOWN;
}

enum cause region_cause(const struct tested *tested, const struct scan *inside, struct arena *scratch)
{
	const struct arena_mark mark = arena_mark(scratch);
	const size_t output = worst_output(tested, inside), count = size_min(inside->count, COMPARED_ROWS);
	double *errors = arena_doubles(scratch, count);
	const enum cause cause = output == NOT_FOUND ? cause_from_misses(inside, errors, count)
						     : cause_from_residuals(tested, inside, output, errors, count);

	arena_rewind(scratch, mark);
	return cause;
}
