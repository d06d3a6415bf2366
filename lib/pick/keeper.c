#include "pick/keeper.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* A heap with the worst row on top. */
struct keeper {
	struct kept *rows;
	size_t count, room, capacity, width, arrivals;
};

struct keeper *keeper_create(size_t capacity, size_t width)
{
	struct keeper *keeper = memory_new(1, sizeof(*keeper));

	keeper->capacity = capacity;
	keeper->width = width;
	return keeper;
}

void keeper_free(struct keeper *keeper)
{
	if (!keeper)
		return;
	for (size_t i = 0; i < keeper->count; i++)
		free(keeper->rows[i].numbers);
	free(keeper->rows);
	free(keeper);
}

static int best_first(const void *left, const void *right)
{
	const struct kept *a = left, *b = right;

	if (a->key != b->key)
		return a->key > b->key ? -1 : 1;
	return (a->arrival > b->arrival) - (a->arrival < b->arrival);
}

/* One allocation holds the numbers, the cells' addresses and their text. */
static void copy_into(struct kept *kept, const struct row *row, const double *numbers, size_t width)
{
	const size_t columns = row->header->count;
	size_t bytes = width * sizeof(double) + columns * sizeof(char *);

	for (size_t c = 0; c < columns; c++)
		bytes += strlen(row->cells[c]) + 1;
	kept->numbers = memory_resize(kept->numbers, bytes, 1);

	const char **cells = (const char **)(kept->numbers + width);
	char *text = (char *)(cells + columns);

	for (size_t i = 0; i < width; i++)
		kept->numbers[i] = numbers[i];
	for (size_t c = 0; c < columns; c++) {
		cells[c] = text;
		text = mempcpy(text, row->cells[c], strlen(row->cells[c]) + 1);
	}
	kept->row = *row;
	kept->row.cells = cells;
}

static size_t rise(struct keeper *keeper, const struct kept *new)
{
	size_t at = keeper->count++;

	keeper->rows = memory_reserve(keeper->rows, &keeper->room, keeper->count, sizeof(*keeper->rows));
	for (; at && best_first(new, &keeper->rows[(at - 1) / 2]) > 0; at = (at - 1) / 2)
		keeper->rows[at] = keeper->rows[(at - 1) / 2];
	return at;
}

static size_t sink(struct keeper *keeper, const struct kept *new)
{
	size_t at = 0;

	for (size_t child = 1; child < keeper->count; at = child, child = 2 * child + 1) {
		child += child + 1 < keeper->count && best_first(&keeper->rows[child + 1], &keeper->rows[child]) > 0;
		if (best_first(new, &keeper->rows[child]) > 0)
			break;
		keeper->rows[at] = keeper->rows[child];
	}
	return at;
}

bool keeper_offer(struct keeper *keeper, double key, const struct row *row, const double *numbers)
{
	const bool full = keeper->count == keeper->capacity;
	struct kept new = { .key = key, .arrival = keeper->arrivals++ };

	if (full && (!keeper->count || key <= keeper->rows[0].key))
		return false;
	new.numbers = full ? keeper->rows[0].numbers : NULL;
	copy_into(&new, row, numbers, keeper->width);

	const size_t at = full ? sink(keeper, &new) : rise(keeper, &new);

	keeper->rows[at] = new;
	return true;
}

const struct kept *keeper_finish(struct keeper *keeper, size_t *count)
{
	if (keeper->count)
		qsort(keeper->rows, keeper->count, sizeof(*keeper->rows), best_first);
	*count = keeper->count;
	return keeper->rows;
}
