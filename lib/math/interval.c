#include "math/interval.h"

#include "base/hash.h"
#include "base/random.h"
#include "base/sort.h"
#include "math/normal.h"

#include <math.h>

enum {
	RESAMPLES = 999,
	RESAMPLES_IN_TAIL = 25, /* 2.5% of RESAMPLES + 1 */
	BISECTIONS = 60,	/* past a double's precision */
	MOST_FRACTION_TERMS = 100000
};

struct interval interval_wilson(size_t hits, size_t count)
{
	const double rows = (double)count, rate = (double)hits / rows, pull = NORMAL_95 * NORMAL_95 / rows;
	const double centre = (rate + pull / 2) / (1 + pull);
	const double reach = sqrt(pull * rate * (1 - rate) + pull * pull / 4) / (1 + pull);

	if (count == 0)
		return (struct interval){ NAN, NAN, NAN };
	return (struct interval){ rate, hits == 0 ? 0 : centre - reach, hits == count ? 1 : centre + reach };
}

static double log_gamma(double x)
{
	int sign;

	return lgamma_r(x, &sign);
}

/* Abramowitz and Stegun's continued fraction 26.5.8, by Lentz's method. It converges fast below the mean. */
static double beta_lower_tail(double x, double a, double b)
{
	const double front = exp(log_gamma(a + b) - log_gamma(a) - log_gamma(b) + a * log(x) + b * log1p(-x)) / a;
	double fraction = 1, above = 1, below = 0;

	for (int term = 1; term < MOST_FRACTION_TERMS; term++) {
		const double m = floor(term / 2.0), top = term % 2 ? -(a + m) * (a + b + m) : m * (b - m);
		const double step = top * x / ((a + term - 1) * (a + term));

		below = 1 / (1 + step * below);
		above = 1 + step / above;
		fraction *= above * below;
		if (!(fabs(above * below - 1) > 1e-13))
			break;
	}
	return front / fraction;
}

/* The point that leaves `risk` of the beta distribution on that side of it. */
static double beta_bound(double a, double b, enum side side, double risk)
{
	const double wanted = side == SIDE_LOW ? risk : 1 - risk;
	double low = 0, high = 1;

	if (a <= 0 || b <= 0)
		return a <= 0 ? 0 : 1;
	for (int step = 0; step < BISECTIONS; step++) {
		const double x = (low + high) / 2;
		const double below =
			x < (a + 1) / (a + b + 2) ? beta_lower_tail(x, a, b) : 1 - beta_lower_tail(1 - x, b, a);

		*(below < wanted ? &low : &high) = x;
	}
	return side == SIDE_LOW ? low : high;
}

double rate_bound(size_t hits, size_t count, enum side side, double risk)
{
	if (count == 0)
		return NAN;
	return beta_bound((double)hits + (side == SIDE_HIGH), (double)(count - hits) + (side == SIDE_LOW), side, risk);
}

struct ratio {
	double value, variance;
};

/* Over the pairs as they are or, given a stream, over a resample of them. `near` keeps the sums from cancelling. */
static struct ratio ratio_of(const double *tops, const double *bottoms, size_t count, double near, struct random *draws)
{
	double excess = 0, base = 0, excess_squares = 0, products = 0, base_squares = 0;

	for (size_t i = 0; i < count; i++) {
		const size_t pair = draws ? random_below(draws, count) : i;
		const double bottom = bottoms[pair], over = tops[pair] - near * bottom;

		excess += over;
		base += bottom;
		excess_squares += over * over;
		products += over * bottom;
		base_squares += bottom * bottom;
	}
	const double shift = excess / base;
	const double scatter = excess_squares - 2 * shift * products + shift * shift * base_squares;

	return (struct ratio){ near + shift, fmax(scatter, 0) / (base * base) };
}

struct interval interval_ratio(const double *tops, const double *bottoms, size_t count, uint64_t seed)
{
	const double value = ratio_of(tops, bottoms, count, 0, NULL).value;
	const double variance = ratio_of(tops, bottoms, count, value, NULL).variance;
	struct random draws = random_stream(seed, 0);
	double scores[RESAMPLES];

	if (count < 2 || !isfinite(value))
		return (struct interval){ isfinite(value) ? value : NAN, NAN, NAN };
	for (size_t i = 0; i < RESAMPLES; i++) {
		const struct ratio drawn = ratio_of(tops, bottoms, count, value, &draws);
		/* One pair's worth of the sample's variance keeps a resample of equal pairs from scoring infinity. */
		const double score = (drawn.value - value) / sqrt(drawn.variance + variance / (double)count);

		scores[i] = isfinite(score) ? score : 0;
	}
	sort_numbers(scores, RESAMPLES);
	return (struct interval){ value,
				  clamp(value - scores[RESAMPLES - RESAMPLES_IN_TAIL] * sqrt(variance), 0, value),
				  fmax(value - scores[RESAMPLES_IN_TAIL - 1] * sqrt(variance), value) };
}

void tally_add(struct tally *tally, double value)
{
	/* Hashed, so that a pattern in the order of the rows does not become one among the groups. */
	const size_t group = tally->count < TALLY_GROUPS ? tally->count : hash_mix(0, tally->count) % TALLY_GROUPS;

	tally->count++;
	tally->sum += value;
	tally->squares += value * value;
	tally->largest = value > tally->largest ? value : tally->largest;
	tally->group_sums[group] += value;
	tally->group_sizes[group]++;
}

size_t tally_groups(const struct tally *tally)
{
	return size_min(tally->count, TALLY_GROUPS);
}

struct interval tally_mean(const struct tally *tally, uint64_t seed)
{
	return interval_ratio(tally->group_sums, tally->group_sizes, tally_groups(tally), seed);
}

/*
 * Gaffke's bound: add one number at the unfavourable end, and take a quantile of the mean under random (Dirichlet)
 * weights, here from the beta distribution with the same two moments. On zeros and ones it equals rate_bound.
 */
double tally_bound(const struct tally *tally, double worst, enum side side, double risk)
{
	if (tally->count == 0 || !(worst > 0))
		return tally->count == 0 ? NAN : 0;

	const double count = (double)tally->count + 1, added = side == SIDE_HIGH;
	const double mean = (tally->sum / worst + added) / count;
	const double variance = ((tally->squares / worst / worst + added) / count - mean * mean) / (count + 1);
	const double strength = mean * (1 - mean) / variance - 1;

	if (!(variance > 0))
		return worst * mean;
	return worst * beta_bound(mean * strength, (1 - mean) * strength, side, risk);
}
