#include "score/curves.h"
#include "support/suite.h"

#include <math.h>

/* An error of scale / spent, at 10, 20, 40, ... */
static struct course power_law(double scale, size_t rounds)
{
	const struct course course = { rounds, arena_doubles(test_arena, rounds), arena_doubles(test_arena, rounds) };

	for (size_t i = 0; i < rounds; i++) {
		course.spent[i] = 10 * pow(2, (double)i);
		course.score[i] = scale / course.spent[i];
	}
	return course;
}

static struct bundle noisy_runs(double scale, size_t runs)
{
	struct course *courses = ARENA_NEW(test_arena, struct course, runs);

	for (size_t i = 0; i < runs; i++)
		courses[i] = power_law(scale * exp(0.3 * random_normal(&test_random)), 5);
	return bundle_create(test_arena, courses, runs, AVERAGE_GEOMETRIC);
}

START_TEST(a_third_of_the_error_saves_two_thirds_of_the_trials)
{
	const struct course good = power_law(1, 4), poor = power_law(3, 4);
	const struct bundle method = bundle_create(test_arena, &good, 1, AVERAGE_GEOMETRIC);
	const struct bundle baseline = bundle_create(test_arena, &poor, 1, AVERAGE_GEOMETRIC);
	const struct saving saving = bundle_saving(&method, &baseline, test_arena);

	ck_assert_double_eq_tol(saving.error, 3.0 / 80, 1e-12);
	ck_assert_double_eq_tol(saving.baseline_needs, 80, 1e-9);
	ck_assert_double_eq_tol(saving.ratio.value, 3, 1e-9);
	ck_assert_double_eq_tol(saving.error_ratio.value, 3, 1e-9);
	ck_assert_double_nan(saving.ratio.low);
	ck_assert_double_eq_tol(bundle_saving(&baseline, &method, test_arena).ratio.value, 1.0 / 3, 1e-9);
}
END_TEST

START_TEST(a_curve_spans_only_what_every_run_reached)
{
	struct course runs[] = { power_law(1, 4), power_law(4, 3) };

	runs[1].spent[0] = 15;
	runs[1].score[0] = 4.0 / 15;

	const struct bundle bundle = bundle_create(test_arena, runs, 2, AVERAGE_GEOMETRIC);

	ck_assert_uint_eq(bundle.count, 3);
	ck_assert_double_eq(bundle.spent[0], 15);
	ck_assert_double_eq(bundle.spent[2], 40);
	ck_assert_double_eq_tol(bundle_mean(&bundle, 0).value, 2.0 / 15, 1e-12);
}
END_TEST

START_TEST(intervals_cover_the_truth_with_few_seeds)
{
	const size_t tries = 100;
	size_t means = 0, savings = 0;

	for (size_t i = 0; i < tries; i++) {
		const struct bundle method = noisy_runs(1, 4), baseline = noisy_runs(2, 4);
		const struct interval mean = bundle_mean(&method, 0);
		const struct interval ratio = bundle_saving(&method, &baseline, test_arena).ratio;

		means += mean.low <= 0.1 && 0.1 <= mean.high;
		savings += ratio.low <= 2 && 2 <= ratio.high;
	}
	ck_assert_uint_ge(means, 88);
	ck_assert_uint_ge(savings, 88);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, a_third_of_the_error_saves_two_thirds_of_the_trials);
	tcase_add_test(tests, a_curve_spans_only_what_every_run_reached);
	tcase_add_test(tests, intervals_cover_the_truth_with_few_seeds);
}
