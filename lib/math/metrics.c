#include "math/metrics.h"

#include <math.h>

void error_tally_add(struct error_tally *tally, double measured, double predicted)
{
	const double error = predicted - measured;

	if (isnan(error))
		return;
	if (tally->offset.count == 0)
		tally->origin = measured;
	tally_add(&tally->squared, error * error);
	tally_add(&tally->absolute, fabs(error));
	tally_add(&tally->offset, measured - tally->origin);
	tally_add(&tally->offset_squared, (measured - tally->origin) * (measured - tally->origin));
}

void error_tally_spread(const struct error_tally *tally, double spread[TALLY_GROUPS])
{
	const struct tally *offset = &tally->offset;
	const double mean = offset->sum / (double)offset->count;

	for (size_t group = 0; group < tally_groups(offset); group++)
		spread[group] = fmax(0, tally->offset_squared.group_sums[group] - 2 * mean * offset->group_sums[group] +
						mean * mean * offset->group_sizes[group]);
}

struct error_metrics error_tally_metrics(const struct error_tally *tally, uint64_t seed)
{
	double spread[TALLY_GROUPS] = { 0 };

	error_tally_spread(tally, spread);

	const struct interval squared = tally_mean(&tally->squared, seed);
	const struct interval unexplained =
		interval_ratio(tally->squared.group_sums, spread, tally_groups(&tally->squared), seed);

	return (struct error_metrics){
		.rows = tally->squared.count,
		.rmse = { sqrt(squared.value), sqrt(squared.low), sqrt(squared.high) },
		.mae = tally_mean(&tally->absolute, seed),
		.r2 = { 1 - unexplained.value, 1 - unexplained.high, 1 - unexplained.low },
	};
}
