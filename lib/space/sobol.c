#include "space/sobol.h"

#include "base/random.h"
#include "space/directions.h"

enum {
	BITS = 53 /* all that a double holds */
};

struct sobol {
	size_t dimensions;
	uint64_t index;
	uint64_t *directions; /* BITS by dimensions */
	uint64_t *state;
};

/* Extends one dimension's initial numbers by Sobol's recurrence, and returns the next dimension's entry. */
static const uint16_t *expand(const uint16_t *entry, uint64_t directions[BITS])
{
	const unsigned polynomial = *entry++;
	const int degree = 31 - __builtin_clz(polynomial);

	for (int i = 0; i < BITS; i++) {
		if (i < degree || !degree) {
			directions[i] = (uint64_t)(degree ? entry[i] : 1) << (BITS - 1 - i);
			continue;
		}
		directions[i] = directions[i - degree] >> degree;
		for (int back = 1; back <= degree; back++)
			if (polynomial >> (degree - back) & 1)
				directions[i] ^= directions[i - back];
	}
	return entry + degree;
}

/* Matousek's linear scramble: each digit is added to a random set of the finer ones, which keeps the points even. */
static void scramble(uint64_t directions[BITS], struct random *random)
{
	for (int digit = 1; digit < BITS; digit++) {
		const uint64_t finer = random_bits(random) & (((uint64_t)1 << digit) - 1);

		for (int i = 0; i < BITS; i++)
			directions[i] ^= directions[i] >> digit & 1 ? finer : 0;
	}
}

struct sobol *sobol_create(struct arena *arena, size_t dimensions, uint64_t seed)
{
	struct sobol *sobol = ARENA_NEW(arena, struct sobol, 1);
	const uint16_t *entry = sobol_directions;

	*sobol = (struct sobol){ .dimensions = dimensions,
				 .directions = ARENA_NEW(arena, uint64_t, BITS * dimensions),
				 .state = ARENA_NEW(arena, uint64_t, dimensions) };
	for (size_t dimension = 0; dimension < dimensions; dimension++) {
		struct random random = random_stream(seed, dimension);
		uint64_t directions[BITS];

		entry = expand(*entry ? entry : sobol_directions, directions);
		scramble(directions, &random);
		for (size_t i = 0; i < BITS; i++)
			sobol->directions[i * dimensions + dimension] = directions[i];
		sobol->state[dimension] = random_bits(&random) >> (64 - BITS);
	}
	return sobol;
}

/* In Gray code order, after Antonov and Saleev, one direction changes from each point to the next. */
void sobol_next(struct sobol *sobol, double *position)
{
	const uint64_t *change = &sobol->directions[(size_t)__builtin_ctzll(++sobol->index) * sobol->dimensions];

	for (size_t i = 0; i < sobol->dimensions; i++) {
		position[i] = (double)(int64_t)sobol->state[i] * 0x1p-53;
		sobol->state[i] ^= change[i];
	}
}
