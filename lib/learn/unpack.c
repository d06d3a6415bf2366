#include "learn/unpack.h"

#include <math.h>

static bool unpack_within(struct numbers *parameters, double low, double high, double *value)
{
	if (!parameters->count)
		return false;
	parameters->count--;
	*value = *parameters->items++;
	return *value >= low && *value <= high;
}

bool unpack_size(struct numbers *parameters, size_t most, size_t *size)
{
	double value;

	if (!unpack_within(parameters, 0, fmin((double)most, LARGEST_FLOAT), &value))
		return false;
	*size = (size_t)value;
	return (double)*size == value;
}

bool unpack_task(struct numbers *parameters, enum task *task)
{
	size_t number;

	if (!unpack_size(parameters, TASK_BINARY, &number))
		return false;
	*task = (enum task)number;
	return true;
}

bool unpack_float(struct numbers *parameters, float *value)
{
	double wide;

	if (!unpack_within(parameters, -LARGEST_FLOAT, LARGEST_FLOAT, &wide))
		return false;
	*value = (float)wide;
	return true;
}

const double *unpack_doubles(struct numbers *parameters, size_t count)
{
	const double *items = count <= parameters->count ? parameters->items : NULL;

	*parameters = items ? (struct numbers){ items + count, parameters->count - count } : (struct numbers){ 0 };
	return items;
}

float *unpack_floats(struct arena *arena, struct numbers *parameters, size_t count)
{
	if (count > parameters->count)
		return NULL;

	float *values = ARENA_NEW(arena, float, count);

	for (size_t i = 0; i < count; i++)
		if (!unpack_float(parameters, &values[i]))
			return NULL;
	return values;
}
