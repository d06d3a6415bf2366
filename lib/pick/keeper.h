/* Keeps the rows with the highest keys out of a stream, in memory for only those. */
#pragma once

#include "csv/row.h"

struct keeper;

struct kept {
	double key;
	size_t arrival;
	struct row row;
	double *numbers;
};

/* Each row comes with `width` numbers. */
MUST_USE struct keeper *keeper_create(size_t capacity, size_t width);
void keeper_free(struct keeper *keeper); /* accepts NULL */

/* Copies the row and its numbers and is true, if the key is among the best so far. Of equal keys the earlier wins. */
bool keeper_offer(struct keeper *keeper, double key, const struct row *row, const double *numbers);

/* Ends the stream. Returns the rows, best first, which last until the keeper is freed. */
const struct kept *keeper_finish(struct keeper *keeper, size_t *count);
