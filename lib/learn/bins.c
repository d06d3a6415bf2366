#include "learn/bins.h"

#include "learn/unpack.h"

#include <math.h>
#include <stdlib.h>

enum {
	SAMPLED_PER_BIN = 16 /* enough to place the edges, and little to sort */
};

static int compare_floats(const void *a, const void *b)
{
	const float first = *(const float *)a, second = *(const float *)b;

	return (first > second) - (first < second);
}

/* Edges go halfway between neighbouring values: between all of them if there are bins enough. */
static void place_edges(const float *sorted, size_t values, double shift, float *edges, size_t count)
{
	size_t gaps = 0, placed = 0;

	for (size_t i = 1; i < values; i++)
		gaps += sorted[i] > sorted[i - 1];
	for (size_t i = 1, last = 0; i < values && placed + 1 < count; i++) {
		const double share = (double)(values - last) / (double)(count - placed) * (placed ? 1 : shift);

		if (sorted[i] == sorted[i - 1])
			continue;
		if (gaps-- < count - placed || (double)(i - last) >= share) {
			const float middle = (sorted[i - 1] + sorted[i]) / 2;

			edges[placed++] = middle < sorted[i] ? middle : sorted[i - 1];
			last = i;
		}
	}
	while (placed < count)
		edges[placed++] = INFINITY;
}

static uint8_t find_bin(const float *edges, size_t count, float value)
{
	size_t bin = 0;

	for (size_t step = count / 2; step; step /= 2)
		bin += step * (value > edges[bin + step - 1]);
	return (uint8_t)bin;
}

struct bins bins_create(struct arena *arena, const struct dataset *data, const uint32_t *rows, size_t row_count,
			size_t count, double shift)
{
	const size_t features = data->features, sampled = size_min(row_count, SAMPLED_PER_BIN * count);
	float *edges = ARENA_NEW(arena, float, (features * count));
	float *sample = ARENA_NEW(arena, float, sampled);
	uint8_t *codes = ARENA_NEW(arena, uint8_t, row_count * features);

	for (size_t feature = 0; feature < features; feature++) {
		for (size_t i = 0; i < sampled; i++)
			sample[i] = bounded_float(data->x[rows[i] * features + feature]);
		qsort(sample, sampled, sizeof(*sample), compare_floats);
		place_edges(sample, sampled, shift, edges + feature * count, count);
	}
	for (size_t i = 0; i < row_count; i++)
		for (size_t feature = 0; feature < features; feature++)
			codes[i * features + feature] = find_bin(edges + feature * count, count,
								 bounded_float(data->x[rows[i] * features + feature]));
	return (struct bins){ count, edges, codes };
}
