#include "base/hash.h"
#include "base/map.h"
#include "base/memory.h"
#include "base/parallel.h"
#include "support/suite.h"

#include <math.h>
#include <string.h>

START_TEST(arena_pieces_never_overlap)
{
	unsigned char *pieces[200];
	size_t sizes[200];

	for (size_t i = 0; i < COUNT_OF(pieces); i++) {
		const struct arena_mark mark = arena_mark(test_arena);

		memset(arena_take(test_arena, 90000, 1), 0xff, 90000);
		arena_rewind(test_arena, mark);
		sizes[i] = 1 + random_below(&test_random, 30000);
		pieces[i] = memset(arena_take(test_arena, sizes[i], 1), (int)i, sizes[i]);
	}
	for (size_t i = 0; i < COUNT_OF(pieces); i++)
		ck_assert(pieces[i][0] == i && pieces[i][sizes[i] - 1] == i);
}
END_TEST

START_TEST(a_rewound_arena_reuses_its_memory)
{
	const struct arena_mark mark = arena_mark(test_arena);
	const double *first = arena_doubles(test_arena, 1000000);

	arena_rewind(test_arena, mark);
	ck_assert_ptr_eq(arena_doubles(test_arena, 1000000), first);
}
END_TEST

static bool ask_too_much(void *context, struct error *error)
{
	(void)error;
	return memory_new(*(const size_t *)context, 16) != context;
}

START_TEST(a_guard_turns_exhaustion_into_an_error)
{
	size_t count = SIZE_MAX / 2;

	ASSERT_FAILS(memory_guard(ask_too_much, &count, &test_error), "out of memory");
}
END_TEST

START_TEST(a_map_keeps_the_first_value_of_each_key)
{
	struct map map = { 0 };

	for (size_t i = 0; i < 3000; i++)
		ck_assert_uint_eq(map_add(&map, hash_mix(0, i % 1000), i), i % 1000);
	ck_assert_uint_eq(map_find(&map, hash_mix(0, 7)), 7);
	ck_assert_uint_eq(map_find(&map, hash_mix(0, 1000)), NOT_FOUND);
	map_release(&map);
}
END_TEST

START_TEST(equal_numbers_hash_alike)
{
	const double plus[] = { 0.0, NAN }, minus[] = { -0.0, -NAN }, swapped[] = { NAN, 0.0 };

	ck_assert(hash_numbers(0, plus, 2) == hash_numbers(0, minus, 2));
	ck_assert(hash_numbers(0, plus, 2) != hash_numbers(0, swapped, 2));
}
END_TEST

START_TEST(normal_draws_have_unit_variance)
{
	const size_t draws = 100000;
	double sum = 0, squares = 0;

	for (size_t i = 0; i < draws; i++) {
		const double draw = random_normal(&test_random);

		sum += draw;
		squares += draw * draw;
	}
	ck_assert_double_eq_tol(sum / (double)draws, 0, 0.02);
	ck_assert_double_eq_tol(squares / (double)draws, 1, 0.02);
}
END_TEST

static void count_visit(void *context, size_t index, size_t worker)
{
	((size_t *)context)[index] += worker < 4;
}

START_TEST(every_task_runs_once)
{
	size_t visits[500] = { 0 };

	parallel_for(COUNT_OF(visits), 4, count_visit, visits);
	for (size_t i = 0; i < COUNT_OF(visits); i++)
		ck_assert_uint_eq(visits[i], 1);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, arena_pieces_never_overlap);
	tcase_add_test(tests, a_rewound_arena_reuses_its_memory);
	tcase_add_test(tests, a_guard_turns_exhaustion_into_an_error);
	tcase_add_test(tests, a_map_keeps_the_first_value_of_each_key);
	tcase_add_test(tests, equal_numbers_hash_alike);
	tcase_add_test(tests, normal_draws_have_unit_variance);
	tcase_add_test(tests, every_task_runs_once);
}
