#include "score/regions_cause.h"

#include "math/interval.h"

#include <math.h>

enum {
	COMPARED_ROWS = 500, /* with each other */
	ROWS_FOR_NOISE = 20  /* fewer cannot show that errors are independent */
};

/* Shares of the squared error. */
static const double MOST = 0.5, MUCH = 0.25, LITTLE = 0.1;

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

/* The first rows of a region, with an error for each. */
struct sample {
	const struct region *region;
	const struct scan *inside;
	double *errors;
	size_t count;
	struct arena *scratch;
};

static double distance(const struct sample *sample, const size_t *inputs, size_t count, size_t a, size_t b)
{
	const struct scan *scan = sample->inside;
	double sum = 0;

	for (size_t i = 0; i < count; i++) {
		const struct axis *axis = &scan->axes[inputs[i]];
		const double apart =
			(double)(axis->bins[scan->rows[a]] - axis->bins[scan->rows[b]]) / (double)axis->count;

		sum += axis->is_ordered ? apart * apart : apart != 0;
	}
	return sum;
}

/* The share of the errors' square that a test has in common with its nearest neighbour in these inputs. */
static double shared_within(const struct sample *sample, const size_t *inputs, size_t count)
{
	const double *errors = sample->errors;
	double shared = 0, all = 0;

	for (size_t i = 0; i < sample->count; i++) {
		double least = INFINITY, neighbour = NAN;

		for (size_t j = 0; j < sample->count; j++) {
			const double apart = distance(sample, inputs, count, i, j);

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

/*
 * None, for pure noise. Inputs that do not matter would hide the true neighbours, so besides all of them it tries the
 * region's own with each one other, and takes off what the best of so many tries gains by luck.
 */
static double shared_part(const struct sample *sample)
{
	const size_t inputs = sample->inside->inputs, sides = sample->region->count;
	size_t *used = ARENA_NEW(sample->scratch, size_t, inputs + 1);

	for (size_t i = 0; i < inputs; i++)
		used[i] = i;

	double best = shared_within(sample, used, inputs);

	for (size_t i = 0; i < sides; i++)
		used[i] = sample->region->sides[i].input;
	for (used[sides] = 0; used[sides] < inputs; used[sides]++)
		best = fmax(best, shared_within(sample, used, sides + 1));
	return best - sqrt(2 * log((double)inputs + 1) / (double)sample->count);
}

static enum cause cause_from_residuals(const struct tested *tested, const struct sample *sample, size_t output)
{
	double noise = 0, doubt = 0, all = 0;

	for (size_t i = 0; i < sample->count; i++) {
		const struct residual residual =
			tested->residuals[sample->inside->rows[i] * tested->output_count + output];

		sample->errors[i] = residual.error;
		if (!isnan(residual.noise + squared_error(residual))) {
			noise += residual.noise;
			doubt += fmax(residual.doubt, 0);
			all += squared_error(residual);
		}
	}

	const double shared = shared_part(sample);

	if (shared > MUCH)
		return CAUSE_BIAS;
	if (fmax(noise, doubt) > MOST * all)
		return noise > doubt ? CAUSE_NOISE : CAUSE_DOUBT;
	/* Errors far above the model's noise prove nothing: it may not have seen yet that the noise is uneven. */
	return shared < LITTLE && sample->count >= ROWS_FOR_NOISE ? CAUSE_LIKELY_NOISE : CAUSE_UNCLEAR;
}

/* Chance alone does not make most tests miss, nor put the misses side by side. */
static enum cause cause_from_misses(const struct sample *sample)
{
	const struct scan *inside = sample->inside;
	const struct interval rate = interval_wilson(scan_misses(inside), inside->count);

	for (size_t i = 0; i < sample->count; i++)
		sample->errors[i] = inside->misses[inside->rows[i]] - rate.value;
	if (shared_part(sample) > MUCH)
		return CAUSE_BIAS;
	return rate.low > MOST ? CAUSE_MOSTLY_MISSED : CAUSE_UNKNOWN;
}

enum cause region_cause(const struct tested *tested, const struct region *region, const struct scan *inside,
			struct arena *scratch)
{
	const struct arena_mark mark = arena_mark(scratch);
	const size_t output = worst_output(tested, inside), count = size_min(inside->count, COMPARED_ROWS);
	const struct sample sample = { region, inside, arena_doubles(scratch, count), count, scratch };
	const enum cause cause =
		output == NOT_FOUND ? cause_from_misses(&sample) : cause_from_residuals(tested, &sample, output);

	arena_rewind(scratch, mark);
	return cause;
}
