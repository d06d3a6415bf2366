/* The largest even grid that has no more points than were asked for. */
#include "base/random.h"
#include "space/design.h"
#include "space/shuffle.h"

#include <math.h>

static const double LARGEST_INDEXED = 0x1p53;

struct grid {
	const struct space *space;
	size_t *steps; /* how many values each input takes */
	double size;
	size_t count, drawn;
	uint64_t key;
	struct random random;
};

/* Sets every level of a choice, and up to `wanted` values of a number. Returns the size of that grid. */
static double set_steps(struct grid *grid, size_t wanted)
{
	grid->size = 1;
	for (size_t i = 0; i < grid->space->input_count; i++) {
		const struct variable *variable = &grid->space->variables[i];
		const size_t values = variable_value_count(variable);

		grid->steps[i] = variable->type == TYPE_CHOICE || (values && values < wanted) ? values : wanted;
		grid->size *= (double)grid->steps[i];
	}
	return grid->size;
}

/* Gives one more value to each input in turn, while that fits. */
static void top_up(struct grid *grid)
{
	for (size_t i = 0; i < grid->space->input_count; i++) {
		const double larger = grid->size / (double)grid->steps[i] * (double)(grid->steps[i] + 1);

		if (grid->steps[i] != variable_value_count(&grid->space->variables[i]) &&
		    larger <= (double)grid->count) {
			grid->steps[i]++;
			grid->size = larger;
		}
	}
}

static void *grid_start(struct arena *arena, const struct space *space, size_t count, uint64_t seed)
{
	struct grid *grid = ARENA_NEW(arena, struct grid, 1);
	size_t fits = 2, too_many = count + 1;

	*grid = (struct grid){ .space = space,
			       .steps = ARENA_NEW(arena, size_t, space->input_count),
			       .count = count,
			       .key = seed,
			       .random = random_stream(seed, 0) };
	while (fits + 1 < too_many) {
		const size_t middle = (fits + too_many) / 2;

		*(set_steps(grid, middle) <= (double)count ? &fits : &too_many) = middle;
	}
	set_steps(grid, fits);
	top_up(grid);
	return grid;
}

static double value_at(const struct variable *variable, size_t step, size_t steps)
{
	const double values = (double)variable_value_count(variable);
	const double done = (double)step, last = (double)size_max(steps - 1, 1);

	if (values > 0)
		return variable_at(variable, (round(done * (values - 1) / last) + 0.5) / values);

	/* Dividing last gives 0.3, where a share of the range would give 0.30000000000000004. */
	const double value = (variable->min * (last - done) + variable->max * done) / last;
	const bool is_inner = value > variable->min && value < variable->max && step && step + 1 < steps;

	return variable->type == TYPE_REAL && is_inner ? value : variable_at(variable, done / last);
}

/* Where even the coarsest grid has too many points, a random part of it is given. */
static bool grid_next(void *state, double *point)
{
	struct grid *grid = state;
	const bool is_indexed = grid->size <= LARGEST_INDEXED;
	size_t index = grid->drawn++;

	if ((double)index >= fmin(grid->size, (double)grid->count))
		return false;
	if (is_indexed && grid->size > (double)grid->count)
		index = shuffle_at(grid->key, (size_t)grid->size, index);
	for (size_t i = grid->space->input_count; i--; index /= grid->steps[i]) {
		const size_t step = is_indexed ? index % grid->steps[i] : random_below(&grid->random, grid->steps[i]);

		point[i] = value_at(&grid->space->variables[i], step, grid->steps[i]);
	}
	return true;
}

const struct design grid_design = {
	.name = "grid",
	.summary = "the largest even grid of at most N points, ends included",
	.needs_count = true,
	.is_fixed = true,
	.start = grid_start,
	.next = grid_next,
};
