#include "score/regions_bins.h"

#include "base/memory.h"

#include <stdlib.h>

enum {
	RANGE_BINS = 40 /* finer sides would cost time and fit only chance */
};

struct ranked {
	double key, value;
	size_t row;
};

static int compare_ranked(const void *left, const void *right)
{
	const struct ranked *a = left, *b = right;

	if (a->key != b->key)
		return a->key < b->key ? -1 : 1;
	return (a->value > b->value) - (a->value < b->value);
}

/* By value, or for levels the commonest first. */
static struct ranked *rank_rows(const struct trials *trials, size_t input)
{
	const struct variable *variable = &trials->space->variables[input];
	struct ranked *ranked = memory_new(trials->rows, sizeof(*ranked));
	double *uses = memory_new(variable->level_count, sizeof(*uses));

	for (size_t row = 0; row < trials->rows; row++) {
		ranked[row] = (struct ranked){ 0, trials->values[row * trials->space->count + input], row };
		if (variable->type == TYPE_CHOICE)
			uses[(size_t)ranked[row].value]++;
	}
	for (size_t row = 0; variable->type == TYPE_CHOICE && row < trials->rows; row++)
		ranked[row].key = -uses[(size_t)ranked[row].value];
	qsort(ranked, trials->rows, sizeof(*ranked), compare_ranked);
	free(uses);
	return ranked;
}

static void fill_axis(struct axis *axis, const struct ranked *ranked, size_t rows)
{
	const size_t bin_rows = axis->is_ordered ? (rows + RANGE_BINS - 1) / RANGE_BINS : 1;

	for (size_t i = 0, start = 0; i < rows; i++) {
		if (!i ||
		    (ranked[i].value != ranked[i - 1].value && i - start >= bin_rows && axis->count < BIN_LIMIT)) {
			axis->least[axis->count++] = ranked[i].value;
			start = i;
		}
		axis->most[axis->count - 1] = ranked[i].value;
		axis->bins[ranked[i].row] = (uint8_t)(axis->count - 1);
	}
}

struct axis *axes_create(struct arena *arena, const struct trials *trials)
{
	struct axis *axes = ARENA_NEW(arena, struct axis, trials->space->input_count);

	for (size_t i = 0; i < trials->space->input_count; i++) {
		struct ranked *ranked = rank_rows(trials, i);

		axes[i].is_ordered = trials->space->variables[i].type != TYPE_CHOICE;
		axes[i].bins = ARENA_NEW(arena, uint8_t, trials->rows);
		fill_axis(&axes[i], ranked, trials->rows);
		free(ranked);
	}
	return axes;
}
