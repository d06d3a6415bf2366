#include "math/linear.h"
#include "model/committee.h"
#include "model/model.h"
#include "support/suite.h"

static void assert_sound(struct lineup lineup)
{
	ck_assert_uint_gt(lineup.leaders, 0);
	ck_assert_uint_ge(lineup.count, lineup.leaders);
	for (size_t m = 0; m < lineup.count; m++) {
		const struct recipe *recipe = &lineup.recipes[m];

		ck_assert_ptr_eq(learner_find(recipe->learner->name), recipe->learner);
		ck_assert(m >= lineup.leaders || recipe->bending != BEND_AS_FOUND);
	}
}

START_TEST(every_size_has_members_that_a_model_file_can_name)
{
	const char *summary;
	struct dataset data = { .task = _i % 2 ? TASK_BINARY : TASK_REAL, .features = _i / 2 ? 100 : 2 };

	for (size_t learner = 0; model_learner_name(learner, &summary); learner++)
		for (enum duty duty = DUTY_OUTPUT; duty <= DUTY_NOISE; duty++)
			for (data.rows = 3; data.rows < 10000000; data.rows *= 2)
				assert_sound(lineup_choose(learner, duty, &data));
}

static bool in_a_box(const double *x)
{
	return x[0] > 0.3 && x[1] < 0.7 && x[2] > 0.1;
}

static bool above_a_slope(const double *x)
{
	return x[0] + x[1] - x[2] > 0.5;
}

static double weight_of_trees(bool (*label)(const double *))
{
	const size_t rows = 1200, features = 3;
	double *x = arena_doubles(test_arena, rows * features);
	double *y = arena_doubles(test_arena, rows), *weight = arena_doubles(test_arena, rows), trees = 0;
	struct verdict verdict;

	for (size_t i = 0; i < rows * features; i++)
		x[i] = random_uniform(&test_random);
	for (size_t row = 0; row < rows; row++) {
		y[row] = label(x + row * features) ? 1 : -1;
		weight[row] = 1;
	}

	const struct dataset data = { TASK_BINARY, rows, features, x, y, weight, NULL };
	const struct committee committee =
		committee_fit(test_arena, &data, (struct committee_plan){ .threads = 1 }, &verdict);

	for (const struct member *member = committee.members; member < committee.members + committee.count; member++)
		if (member->learner == &boost_learner || member->learner == &forest_learner)
			trees += member->figures.weight;
	return trees;
}

START_TEST(auto_uses_trees_where_trees_win)
{
	ck_assert_double_gt(weight_of_trees(in_a_box), 0.6);
	ck_assert_double_lt(weight_of_trees(above_a_slope), 0.4);
}

void add_tests(TCase *tests)
{
	linear_use_one_thread();
	tcase_add_loop_test(tests, every_size_has_members_that_a_model_file_can_name, 0, 4);
	tcase_add_test(tests, auto_uses_trees_where_trees_win);
}
