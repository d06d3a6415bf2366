#include "pick/terrain.h"

#include "math/simd.h"

#include <string.h>

enum {
	MOST_NEIGHBOURS = 8
};

/* The vector exp is slow where it underflows. */
#define FADED 30.0F

/* Features as rows, for distances from one point to all. */
struct cloud {
	float *at;
	size_t count, features;
};

static struct cloud cloud_create(struct arena *arena, struct points points, size_t features)
{
	const struct cloud cloud = { ARENA_NEW(arena, float, (points.count * features)), points.count, features };

	for (size_t i = 0; i < points.count; i++)
		for (size_t j = 0; j < features; j++)
			cloud.at[j * points.count + i] = (float)points.x[i * features + j];
	return cloud;
}

VECTORISED static void add_squared_distances(struct cloud cloud, const double *point, float *restrict squares)
{
	for (size_t j = 0; j < cloud.features; j++) {
		const float here = (float)point[j], *restrict there = cloud.at + j * cloud.count;

		for (size_t k = 0; k < cloud.count; k++)
			squares[k] += (here - there[k]) * (here - there[k]);
	}
}

static float *squared_distances(struct arena *arena, const struct shortlist *list, struct points others)
{
	const struct cloud cloud = cloud_create(arena, others, list->features);
	float *squares = ARENA_NEW(arena, float, (list->count * others.count));

	for (size_t i = 0; i < list->count; i++)
		add_squared_distances(cloud, list->x + i * list->features, squares + i * others.count);
	return squares;
}

VECTORISED static void fade(float *squares, size_t count, float rate)
{
#pragma omp simd
	for (size_t k = 0; k < count; k++)
		squares[k] = expf(-(squares[k] * rate < FADED ? squares[k] * rate : FADED));
}

/* Fills `least` with the smallest few values, in order. */
static void find_least(const float *values, size_t count, float *least, size_t wanted)
{
	for (size_t rank = 0; rank < wanted; rank++)
		least[rank] = INFINITY;
	for (size_t k = 0; k < count; k++) {
		size_t rank = wanted - 1;

		if (values[k] >= least[rank])
			continue;
		for (; rank && least[rank - 1] > values[k]; rank--)
			least[rank] = least[rank - 1];
		least[rank] = values[k];
	}
}

/* The mean squared distance to the nearest of `others` candidates, which are in random order. */
static double spacing_of(const struct terrain *terrain, size_t candidates, size_t others)
{
	double sum = 0;

	others = size_max(size_min(others, candidates / 2), 1);
	for (size_t i = others; i < candidates; i++) {
		float nearest;

		find_least(terrain->likeness + i * terrain->count, others, &nearest, 1);
		sum += nearest;
	}
	return sum > 0 ? sum / (double)(candidates - others) : 1;
}

struct terrain terrain_map(struct arena *arena, const struct shortlist *list, struct points tried, size_t batch)
{
	const size_t neighbours = size_min(size_min(list->features + 1, MOST_NEIGHBOURS), tried.count);
	struct terrain terrain = {
		.count = list->count,
		.likeness = squared_distances(arena, list, (struct points){ list->x, list->count }),
		.gap = arena_doubles(arena, list->count),
		.tried = tried.count,
		.nearness = squared_distances(arena, list, tried),
	};

	terrain.spacing = spacing_of(&terrain, list->candidates, batch + size_min(tried.count, 4 * batch + 16));
	fade(terrain.likeness, list->count * list->count, (float)(0.5 / terrain.spacing));
	for (size_t i = 0; i < list->count; i++) {
		float *row = terrain.nearness + i * tried.count, least[MOST_NEIGHBOURS];

		terrain.gap[i] = terrain.spacing;
		if (!tried.count)
			continue;
		find_least(row, tried.count, least, neighbours);
		terrain.gap[i] = least[0];
		fade(row, tried.count, 2 / (least[neighbours - 1] + 1e-12F));
	}
	return terrain;
}

double *terrain_local_errors(struct arena *arena, const struct terrain *terrain, const double *errors)
{
	double *local = arena_doubles(arena, terrain->count), *known = arena_doubles(arena, terrain->tried);
	double *squares = arena_doubles(arena, terrain->tried), mean = 0, seen = 0;

	for (size_t k = 0; k < terrain->tried; k++) {
		seen += known[k] = isfinite(errors[k]);
		mean += squares[k] = isfinite(errors[k]) ? errors[k] : 0;
	}
	for (size_t i = 0; i < terrain->count; i++) {
		const float *nearness = terrain->nearness + i * terrain->tried;
		double sum = 0, weight = 0;

#pragma omp simd reduction(+ : sum, weight)
		for (size_t k = 0; k < terrain->tried; k++) {
			sum += nearness[k] * squares[k];
			weight += nearness[k] * known[k];
		}
		local[i] = mean > 0 ? sum / weight / (mean / seen) : 1;
	}
	return local;
}
