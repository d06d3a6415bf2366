#include "math/normal.h"

double normal_quantile(double chance)
{
	/* Abramowitz and Stegun's 26.2.22, good to 0.003, and then two of Halley's steps. */
	const double tail = fmin(chance, 1 - chance), t = sqrt(-2 * log(tail));
	double z = (2.30753 + 0.27061 * t) / (1 + t * (0.99229 + 0.04481 * t)) - t;

	for (int step = 0; step < 2; step++) {
		const double newton = (normal_below(z) - tail) / normal_density(z);

		z -= newton / (1 + z * newton / 2);
	}
	return chance < 0.5 ? z : -z;
}
