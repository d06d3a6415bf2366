/* The standard normal distribution. */
#pragma once

#include <math.h>

#define NORMAL_95 1.959963984540054 /* 95% of draws are within this of zero */

static inline double normal_density(double z)
{
	return exp(-z * z / 2) / sqrt(2 * M_PI);
}

static inline double normal_below(double z)
{
	return erfc(-z * M_SQRT1_2) / 2;
}

/* The inverse of normal_below, for a chance strictly between 0 and 1. */
double normal_quantile(double chance);
