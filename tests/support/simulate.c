#include "support/simulate.h"

#include "support/suite.h"

#include <math.h>
#include <string.h>

double *scatter_points(const struct space *space, size_t count)
{
	double *points = arena_doubles(test_arena, count * space->input_count);

	for (size_t i = 0; i < count * space->input_count; i++)
		points[i] = variable_at(&space->variables[i % space->input_count], random_uniform(&test_random));
	return points;
}

void simulate_at(struct trials *trials, const double *point, rig *run)
{
	const struct space *space = trials->space;
	double *row = trials->values + trials->rows * space->count;

	memcpy(row, point, space->input_count * sizeof(*row));
	run(row);
	trials->failed[trials->rows++] = isnan(row[space->input_count]);
}

struct trials simulate(const char *space_text, size_t rows, rig *run)
{
	const struct space *space = space_parse(test_arena, space_text, "space.csv", &test_error);

	ASSERT_OK(space);

	const size_t room = rows + SPARE_TRIALS;
	struct trials trials = { .space = space,
				 .values = arena_doubles(test_arena, room * space->count),
				 .failed = ARENA_NEW(test_arena, bool, room),
				 .ids = ARENA_NEW(test_arena, uint64_t, room) };

	while (trials.rows < rows)
		simulate_at(&trials, scatter_points(space, 1), run);
	return trials;
}
