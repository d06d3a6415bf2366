#include "space/shuffle.h"
#include "space/sobol.h"
#include "space/space.h"
#include "support/suite.h"

enum {
	POINTS = 1 << 10,
	SIDE = 1 << 5
};

START_TEST(sobol_points_fill_every_slice_of_every_dimension)
{
	struct sobol *sobol = sobol_create(test_arena, SPACE_MAX_INPUTS, 3);
	bool *taken = ARENA_NEW(test_arena, bool, (SPACE_MAX_INPUTS + 1) * POINTS);
	double position[SPACE_MAX_INPUTS];
	size_t filled = 0;

	for (size_t i = 0; i < POINTS; i++) {
		sobol_next(sobol, position);
		for (size_t j = 0; j < SPACE_MAX_INPUTS; j++)
			taken[j * POINTS + (size_t)(position[j] * POINTS)] = true;
		/* The first two dimensions also fill every square. */
		taken[SPACE_MAX_INPUTS * POINTS + (size_t)(position[0] * SIDE) * SIDE + (size_t)(position[1] * SIDE)] =
			true;
	}
	for (size_t i = 0; i < (SPACE_MAX_INPUTS + 1) * POINTS; i++)
		filled += taken[i];
	ck_assert_uint_eq(filled, (SPACE_MAX_INPUTS + 1) * POINTS);
}

/* Random points would be out by about 0.02. */
START_TEST(sobol_points_integrate_well)
{
	struct sobol *sobol = sobol_create(test_arena, 6, 1);
	double position[6], sum = 0;

	for (size_t i = 0; i < POINTS; i++) {
		sobol_next(sobol, position);
		sum += position[0] * position[5] + position[1] * position[4] + 2 * position[2] * position[3];
	}
	ck_assert_double_eq_tol(sum / POINTS, 1, 1e-3);
}

START_TEST(a_shuffle_is_a_permutation)
{
	for (size_t count = 1; count < 300; count += 1 + count / 8) {
		bool *taken = ARENA_NEW(test_arena, bool, count);
		const uint64_t key = random_bits(&test_random);
		size_t filled = 0;

		for (size_t i = 0; i < count; i++)
			taken[shuffle_at(key, count, i)] = true;
		for (size_t i = 0; i < count; i++)
			filled += taken[i];
		ck_assert_uint_eq(filled, count);
	}
}

void add_tests(TCase *tests)
{
	tcase_add_test(tests, sobol_points_fill_every_slice_of_every_dimension);
	tcase_add_test(tests, sobol_points_integrate_well);
	tcase_add_test(tests, a_shuffle_is_a_permutation);
}
