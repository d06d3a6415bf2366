/* How near predictions come to measurements, with 95% intervals. A pair with a NAN in it is left out. */
#pragma once

#include "math/interval.h"

struct error_metrics {
	size_t rows;
	struct interval rmse, mae;
	struct interval r2; /* NAN where the measurements are all alike */
};

/* Sums up a stream of pairs. Start from { 0 }. */
struct error_tally {
	struct tally squared, absolute;
	double origin; /* the first measurement: offsets from it keep their digits when squared */
	struct tally offset, offset_squared;
};

void error_tally_add(struct error_tally *tally, double measured, double predicted);
struct error_metrics error_tally_metrics(const struct error_tally *tally, uint64_t seed);

/* The squared distances of the measurements from their mean, summed in each of the tally's groups. */
void error_tally_spread(const struct error_tally *tally, double spread[TALLY_GROUPS]);
