/* The designs that spread points over the unit cube. */
#include "space/design.h"

#include "base/hash.h"
#include "base/random.h"
#include "space/shuffle.h"
#include "space/sobol.h"

struct spread {
	const struct space *space;
	struct random random;
	struct sobol *sobol;
	uint64_t key;
	size_t count, drawn;
};

static void *spread_start(struct arena *arena, const struct space *space, size_t count, uint64_t seed)
{
	struct spread *spread = ARENA_NEW(arena, struct spread, 1);

	*spread = (struct spread){ .space = space, .random = random_stream(seed, 0), .key = seed, .count = count };
	return spread;
}

static bool place(const struct space *space, double *point)
{
	for (size_t i = 0; i < space->input_count; i++)
		point[i] = variable_at(&space->variables[i], point[i]);
	return true;
}

static bool random_next(void *state, double *point)
{
	struct spread *spread = state;

	for (size_t i = 0; i < spread->space->input_count; i++)
		point[i] = random_uniform(&spread->random);
	return place(spread->space, point);
}

static void *sobol_design_start(struct arena *arena, const struct space *space, size_t count, uint64_t seed)
{
	struct spread *spread = spread_start(arena, space, count, seed);

	spread->sobol = sobol_create(arena, space->input_count, seed);
	return spread;
}

static bool sobol_design_next(void *state, double *point)
{
	struct spread *spread = state;

	sobol_next(spread->sobol, point);
	return place(spread->space, point);
}

/* Where constraints take some of its points, a further hypercube makes up the number. */
static bool hypercube_next(void *state, double *point)
{
	struct spread *spread = state;
	const uint64_t key = hash_mix(spread->key, spread->drawn / spread->count);
	const size_t index = spread->drawn++ % spread->count;

	for (size_t i = 0; i < spread->space->input_count; i++) {
		const size_t slice = shuffle_at(hash_mix(key, i), spread->count, index);
		/* The middles of the slices give each level its fair share. */
		const bool is_discrete = variable_value_count(&spread->space->variables[i]) &&
					 variable_value_count(&spread->space->variables[i]) <= spread->count;

		point[i] =
			((double)slice + (is_discrete ? 0.5 : random_uniform(&spread->random))) / (double)spread->count;
	}
	return place(spread->space, point);
}

const struct design random_design = {
	.name = "random",
	.summary = "each point by chance; the one for tests (default)",
	.start = spread_start,
	.next = random_next,
};

static const struct design sobol_design = {
	.name = "sobol",
	.summary = "evenly spread wherever it stops; the one to start with",
	.start = sobol_design_start,
	.next = sobol_design_next,
};

static const struct design hypercube_design = {
	.name = "lhs",
	.summary = "a Latin hypercube: one point in each Nth of every range",
	.needs_count = true,
	.start = spread_start,
	.next = hypercube_next,
};

static const struct design *const designs[] = { &random_design, &sobol_design, &hypercube_design, &grid_design };

const struct design *design_at(size_t index)
{
	return designs[index];
}

const char *design_name(size_t index, const char **summary)
{
	if (index >= COUNT_OF(designs))
		return NULL;
	*summary = designs[index]->summary;
	return designs[index]->name;
}
