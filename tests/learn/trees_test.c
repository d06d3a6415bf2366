#include "learn/bins.h"
#include "learn/trees.h"
#include "support/suite.h"

#include <math.h>

START_TEST(written_trees_run_as_they_read)
{
	const double x[] = { 0.2, 0, 0.5, 9, 0.6, 0.25, 0.6, 0.3 }, first_tree[] = { 1, 1, 2, 3 };
	struct tree_draft draft = { 0 };
	struct trees trees;

	tree_add_split(&draft, 0, 0.5F);
	tree_add_leaf(&draft, 1);
	tree_add_split(&draft, 1, 0.25F);
	tree_add_leaf(&draft, 2);
	tree_add_leaf(&draft, 3);
	tree_add_leaf(&draft, 10);

	const struct numbers packed = trees_pack(test_arena, TASK_REAL, &draft, 1);
	const struct tree_points points = tree_points_create(test_arena, (struct points){ x, 4 }, 2);
	struct numbers rest = { packed.items + 1, packed.count - 1 }, again = rest;

	ck_assert(trees_unpack(test_arena, &rest, 2, &trees));
	ck_assert_uint_eq(trees.count, 2);
	trees_add_up(trees, points);
	for (size_t i = 0; i < points.count; i++) {
		ck_assert_double_eq(points.sums[i], first_tree[i] + 10);
		ck_assert_double_eq(points.squares[i], first_tree[i] * first_tree[i] + 100);
	}
	ck_assert(!trees_unpack(test_arena, &again, 1, &trees));
}

START_TEST(dividing_keeps_order_and_the_shaping_rows_first)
{
	uint32_t rows[] = { 10, 11, 12, 13, 14, 15 }, spare[COUNT_OF(rows)];
	const uint32_t expected[] = { 11, 14, 10, 12, 13, 15 };
	const bool above[] = { true, false, true, true, false, true };
	struct node_rows branches[2];

	node_rows_divide((struct node_rows){ rows, 6, 4 }, above, spare, branches);
	ck_assert_mem_eq(rows, expected, sizeof(rows));
	ck_assert(branches[0].rows == rows && branches[0].count == 2 && branches[0].shaping == 1);
	ck_assert(branches[1].rows == rows + 2 && branches[1].count == 4 && branches[1].shaping == 3);
}

START_TEST(bins_agree_with_their_edges_and_share_the_rows)
{
	enum {
		ROWS = 256,
		BINS = 16
	};
	double x[ROWS][2];
	uint32_t rows[ROWS];
	size_t filled[BINS] = { 0 };

	for (uint32_t row = 0; row < ROWS; row++) {
		rows[row] = row;
		x[row][0] = exp(3 * random_normal(&test_random));
		x[row][1] = row == 7;
	}

	const struct dataset data = { .rows = ROWS, .features = 2, .x = (const double *)x };
	const struct bins bins = bins_create(test_arena, &data, rows, ROWS, BINS, 1);

	for (size_t row = 0; row < ROWS; row++) {
		const size_t bin = bins.codes[2 * row];

		ck_assert((float)x[row][0] <= bins.edges[bin] && (!bin || (float)x[row][0] > bins.edges[bin - 1]));
		ck_assert_uint_eq(bins.codes[2 * row + 1], row == 7);
		filled[bin]++;
	}
	for (size_t bin = 0; bin < BINS; bin++)
		ck_assert_uint_eq(filled[bin], ROWS / BINS);
}

START_TEST(trees_place_a_jump_closely)
{
	enum {
		ROWS = 1000
	};
	const struct learner *learner = _i ? &boost_learner : &forest_learner;
	const double either_side[] = { 0.5, 0.35, 0.5, 0.39 };
	double *x = arena_doubles(test_arena, (size_t)2 * ROWS), y[ROWS], weight[ROWS], mean[2];
	const struct dataset data = { TASK_REAL, ROWS, 2, x, y, weight, NULL };
	struct fit fit = { .held_out_mean = arena_doubles(test_arena, ROWS),
			   .held_out_variance = arena_doubles(test_arena, ROWS) };

	for (size_t row = 0; row < ROWS; row++) {
		x[2 * row] = random_uniform(&test_random);
		x[2 * row + 1] = random_uniform(&test_random);
		y[row] = x[2 * row + 1] > 0.37 ? 1 : -1;
		weight[row] = 1;
	}
	learner->fit(test_arena, &(struct fit_request){ .data = &data, .threads = 1 }, &fit);
	learner->predict(learner->open(test_arena, fit.parameters, 2), (struct points){ either_side, 2 }, mean, NULL,
			 test_arena);
	ck_assert_double_eq_tol(mean[0], -1, 0.05);
	ck_assert_double_eq_tol(mean[1], 1, 0.05);
}

void add_tests(TCase *tests)
{
	tcase_add_test(tests, written_trees_run_as_they_read);
	tcase_add_test(tests, dividing_keeps_order_and_the_shaping_rows_first);
	tcase_add_test(tests, bins_agree_with_their_edges_and_share_the_rows);
	tcase_add_loop_test(tests, trees_place_a_jump_closely, 0, 2);
}
