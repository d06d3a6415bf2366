#include "math/bend.h"

#include "math/simd.h"

/* Below this the formula is all rounding, and the curve is as good as straight. */
static const double LEAST_AMOUNT = 1e-3;

/* An undone logarithm may grow by e to this power beyond the data; further out it goes straight. */
static const double FREE_GROWTH = 0.7;

static double usable(double amount)
{
	return fabs(amount) < LEAST_AMOUNT ? LEAST_AMOUNT : amount;
}

VECTORISED static void bend_all(double amount, const double *values, size_t count, double *bent, double *change)
{
	const double rise = expm1(amount), inverse = 1 / amount;

	for (size_t i = 0; change && i < count; i++) {
		const double inside = clamp(values[i], 0, 1);

		change[i] = inside * (rise + 1) / (1 + rise * inside) * inverse;
	}
#pragma omp simd
	for (size_t i = 0; i < count; i++) {
		const double inside = clamp(values[i], 0, 1), argument = 1 + rise * inside;

		bent[i] = (log(argument) + (values[i] - inside) * rise / argument) * inverse;
	}
	for (size_t i = 0; change && i < count; i++)
		change[i] -= clamp(bent[i], 0, 1) * inverse;
}

void bend_values(double amount, const double *values, size_t count, double *bent, double *change)
{
	bend_all(usable(amount), values, count, bent, change);
}

void scaled_bend_apply(const struct scaled_bend *bend, const double *values, size_t count, double *bent)
{
	for (size_t i = 0; i < count; i++)
		bent[i] = (values[i] - bend->low) / bend->range;
	bend_values(bend->amount, bent, count, bent, NULL);
	for (size_t i = 0; i < count; i++)
		bent[i] = (bent[i] - bend->centre) / bend->spread;
}

struct scaled_bend scaled_bend_fit(double amount, const double *values, size_t count, double *bent,
				   double *log_jacobian)
{
	struct scaled_bend bend = { .amount = usable(amount), .low = values[0], .spread = 1 };
	const double rows = (double)count;
	double high = values[0], squares = 0;

	for (size_t i = 0; i < count; i++) {
		bend.low = fmin(bend.low, values[i]);
		high = fmax(high, values[i]);
	}
	bend.range = high - bend.low;
	scaled_bend_apply(&bend, values, count, bent);
	for (size_t i = 0; i < count; i++)
		bend.centre += bent[i] / rows;
	for (size_t i = 0; i < count; i++)
		squares += (bent[i] - bend.centre) * (bent[i] - bend.centre);
	bend.spread = sqrt(squares / rows);
	for (size_t i = 0; i < count; i++)
		bent[i] = (bent[i] - bend.centre) / bend.spread;
	if (log_jacobian)
		*log_jacobian = rows * (log(expm1(bend.amount) / (bend.amount * bend.range * bend.spread)) -
					bend.amount * bend.centre);
	return bend;
}

double scaled_bend_undo(const struct scaled_bend *bend, double bent, double variance, double *slope)
{
	const double rate = bend->amount * bend->spread, scale = bend->range / expm1(bend->amount);
	const double exponent = bend->amount * bend->centre + rate * bent + rate * rate * variance / 2;
	const double capped = fmin(exponent, fmax(bend->amount, 0) + FREE_GROWTH), growth = expm1(capped);

	*slope = scale * rate * (growth + 1);
	return bend->low + scale * (growth + (growth + 1) * (exponent - capped));
}
