/* Takes values off the front of parameters that may be damaged. After a refusal, what is left means nothing. */
#pragma once

#include "learn/learner.h"

/* No sound parameter or feature is larger, and sums of their products still fit in a float. */
#define LARGEST_FLOAT 1e9

MUST_USE bool unpack_size(struct numbers *parameters, size_t most, size_t *size);
MUST_USE bool unpack_task(struct numbers *parameters, enum task *task);
MUST_USE bool unpack_float(struct numbers *parameters, float *value);

/* Borrows them. NULL if there are too few, and from then on. */
MUST_USE const double *unpack_doubles(struct numbers *parameters, size_t count);

/* NULL if there are too few, or one is too large or not a number. */
MUST_USE float *unpack_floats(struct arena *arena, struct numbers *parameters, size_t count);

static inline float bounded_float(double value)
{
	return (float)clamp(value, -LARGEST_FLOAT, LARGEST_FLOAT);
}
