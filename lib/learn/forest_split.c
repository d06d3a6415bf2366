#include "learn/forest_split.h"

#include "learn/unpack.h"
#include "math/simd.h"

#include <string.h>

enum {
	LANES = 8,	   /* splits that are tried at once */
	SHARPEN_ROWS = 16, /* in smaller nodes the best threshold is mostly luck, and a random one smooths better */
	ZOOM = 4	   /* the best of LANES even steps leaves two steps to search */
};

/* Compilers turn a plain loop over these masks into branches. */
typedef float floats __attribute__((vector_size(LANES * sizeof(float))));
typedef int32_t masks __attribute__((vector_size(LANES * sizeof(int32_t))));

/* LANES splits of one node. */
struct attempt {
	float threshold[LANES];
	float gain[LANES]; /* in proportion to the fall in squared error; -1 if a branch would be empty */
};

struct candidate {
	struct forest_split split;
	float gain, low, high; /* and the range of the feature */
};

struct forest_data forest_data_create(struct arena *arena, const struct dataset *data)
{
	const size_t stride = (data->features + LANES - 1) / LANES * LANES;
	float *x = ARENA_NEW(arena, float, (data->rows * stride));
	float *y = ARENA_NEW(arena, float, data->rows), *weight = ARENA_NEW(arena, float, data->rows);

	for (size_t row = 0; row < data->rows; row++) {
		for (size_t feature = 0; feature < data->features; feature++)
			x[row * stride + feature] = bounded_float(data->x[row * data->features + feature]);
		y[row] = (float)data->y[row];
		weight[row] = (float)data->weight[row];
	}
	return (struct forest_data){ stride, x, y, weight };
}

struct node_summary forest_summarise(const struct forest_data *data, struct node_rows node)
{
	double sum = 0, weight = 0;
	bool varies = false;

	for (size_t i = 0; i < node.shaping; i++) {
		const size_t row = node.rows[i];

		sum += (double)data->weight[row] * data->y[row];
		weight += data->weight[row];
		varies |= data->y[row] != data->y[node.rows[0]];
	}
	return (struct node_summary){ weight > 0 ? (float)(sum / weight) : 0, varies };
}

/* The lanes split `feature` and those after it if `step` is 1, and all split `feature` if it is 0. */
static inline __attribute__((always_inline)) void measure_gains(const struct forest_data *data, struct node_rows node,
								struct node_summary summary, size_t feature,
								size_t step, struct attempt *attempt)
{
	const floats zero = { 0 };
	floats threshold, weight = zero, excess = zero;
	float total = 0; /* rounded as the lanes are, so that an empty branch weighs exactly nothing */

	memcpy(&threshold, attempt->threshold, sizeof(threshold));
	for (size_t i = 0; i < node.shaping; i++) {
		const size_t row = node.rows[i];
		const float *x = data->x + row * data->stride + feature;
		floats values = *x - zero;

		if (step)
			memcpy(&values, x, sizeof(values));

		const floats share = (floats)((values > threshold) & (masks)(data->weight[row] - zero));

		total += data->weight[row];
		weight += share;
		excess += share * (data->y[row] - summary.mean);
	}

	const floats balance = weight * (total - weight);
	const masks divides = balance > zero;
	const floats gain = (floats)((divides & (masks)(excess * excess / balance)) | (~divides & (masks)(zero - 1)));

	memcpy(attempt->gain, &gain, sizeof(gain));
}

static inline size_t best_lane(const struct attempt *attempt)
{
	size_t best = 0;
	float most = attempt->gain[0];

	for (size_t lane = 1; lane < LANES; lane++) {
		best += (lane - best) * (attempt->gain[lane] > most);
		most = attempt->gain[lane] > most ? attempt->gain[lane] : most;
	}
	return best;
}

/* Draws a threshold within the range of each of LANES features, and improves on *best if it can. */
VECTORISED static void try_features(const struct forest_data *data, struct node_rows node, struct node_summary summary,
				    size_t first, uint64_t bits, struct candidate *best)
{
	float low[LANES], high[LANES];
	int32_t draws[LANES];
	struct attempt attempt;

#pragma omp simd
	for (uint32_t lane = 0; lane < LANES; lane++) {
		draws[lane] = (int32_t)((uint32_t)(lane < 4 ? bits : bits >> 32) >> lane % 4 * 8 & 255);
		low[lane] = INFINITY;
		high[lane] = -INFINITY;
	}
	for (size_t i = 0; i < node.shaping; i++) {
		const float *values = data->x + node.rows[i] * data->stride + first;

#pragma omp simd
		for (size_t lane = 0; lane < LANES; lane++) {
			low[lane] = values[lane] < low[lane] ? values[lane] : low[lane];
			high[lane] = values[lane] > high[lane] ? values[lane] : high[lane];
		}
	}
#pragma omp simd
	for (size_t lane = 0; lane < LANES; lane++)
		attempt.threshold[lane] = low[lane] + (high[lane] - low[lane]) * ((float)draws[lane] + 0.5F) / 256;
	measure_gains(data, node, summary, first, 1, &attempt);
	/* Small nodes have many equally good splits: without this, the first feature would win them all. */
#pragma omp simd
	for (size_t lane = 0; lane < LANES; lane++)
		attempt.gain[lane] *= 1 + (float)(draws[lane] % 16) / 1024;

	const size_t lane = best_lane(&attempt);

	if (attempt.gain[lane] > best->gain)
		*best = (struct candidate){
			{ first + lane, attempt.threshold[lane] }, attempt.gain[lane], low[lane], high[lane]
		};
}

VECTORISED static void sharpen(const struct forest_data *data, struct node_rows node, struct node_summary summary,
			       struct random *random, struct candidate *best)
{
	float span = best->high - best->low, centre = best->low + span / 2;

	for (size_t rows = node.shaping; rows > SHARPEN_ROWS; rows /= ZOOM) {
		const float shift = (float)random_uniform(random);
		struct attempt attempt;

		for (size_t lane = 0; lane < LANES; lane++)
			attempt.threshold[lane] = centre + span * (((float)lane + shift) / LANES - 0.5F);
		measure_gains(data, node, summary, best->split.feature, 0, &attempt);

		const size_t lane = best_lane(&attempt);

		if (attempt.gain[lane] > best->gain) {
			best->gain = attempt.gain[lane];
			best->split.threshold = attempt.threshold[lane];
		}
		centre = best->split.threshold;
		span /= ZOOM;
	}
}

bool forest_choose_split(const struct forest_data *data, struct node_rows node, struct node_summary summary,
			 struct random *random, struct forest_split *split)
{
	struct candidate best = { .gain = -1 };

	for (size_t first = 0; first < data->stride; first += LANES)
		try_features(data, node, summary, first, random_bits(random), &best);
	if (best.gain < 0)
		return false;
	if (node.shaping > SHARPEN_ROWS)
		sharpen(data, node, summary, random, &best);
	*split = best.split;
	return true;
}
