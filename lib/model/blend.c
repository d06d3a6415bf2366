#include "model/blend.h"

#include "base/random.h"
#include "math/linear.h"
#include "model/lineup.h"

#include <math.h>

/* Members that count for less are not worth their time in predictions. */
#define LEAST_WEIGHT TUNE(LW, 0.03)

/* The members' held-out errors, a row each, on the rows that all of them have scored. */
static struct matrix common_errors(const struct record *records, size_t count, const struct dataset *data,
				   struct arena *scratch)
{
	const size_t scored = size_min(data->rows, HELD_OUT_ROWS);
	struct matrix errors = { arena_doubles(scratch, scored * count), 0, count };

	for (size_t i = 0; i < scored; i++) {
		const double y = data->task == TASK_BINARY ? data->y[i] > 0 : data->y[i];
		double *row = errors.at + errors.rows * count;
		bool complete = true;

		for (size_t m = 0; m < count; m++) {
			row[m] = (y - records[m].held_out.mean[i]) * sqrt(data->weight[i]);
			complete = complete && isfinite(row[m]);
		}
		errors.rows += complete;
	}
	return errors;
}

void blend_members(struct member *members, const struct record *records, size_t count, const struct dataset *data,
		   struct arena *scratch)
{
	const struct arena_mark mark = arena_mark(scratch);
	const struct matrix errors = common_errors(records, count, data, scratch);
	double squares[MOST_MEMBERS], least = INFINITY, total = 0, kept = 0;

	matrix_squares(errors, TRANSPOSED, squares);
	for (size_t m = 0; m < count; m++) {
		members[m].figures.error = squares[m] / (double)size_max(errors.rows, 1);
		double absolute = 1e-15;
		for (size_t i = 0; i < errors.rows; i++)
			absolute += fabs(errors.at[i * count + m]);
		squares[m] = absolute * absolute * (1 + records[m].optimism);
		least = fmin(least, squares[m]);
	}
	for (size_t m = 0; m < count; m++)
		total += squares[m] = pow(least / squares[m], TUNE(POW, 2) + (double)errors.rows / TUNE(POWN, 100));
	for (size_t m = 0; m < count; m++)
		kept += squares[m] = squares[m] < LEAST_WEIGHT * total ? 0 : squares[m];
	for (size_t m = 0; m < count; m++)
		members[m].figures.weight = squares[m] / kept;
	arena_rewind(scratch, mark);
}
