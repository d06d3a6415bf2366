#include "score/requirement.h"
#include "support/suite.h"

#include <math.h>
#include <stdio.h>

static struct requirement parsed(const char *text)
{
	struct requirement requirement;

	ASSERT_OK(requirement_parse(test_arena, text, &requirement, &test_error));
	return requirement;
}

START_TEST(requirements_are_read_as_typed)
{
	const struct requirement spaced = parsed("t:max : RMSE <= 1e-3");
	struct requirement requirement;

	ck_assert(name_equal(spaced.output, "t:max") && spaced.metric == METRIC_RMSE);
	ck_assert(requirement_met(&spaced, 1e-3) && !requirement_met(&spaced, 2e-3) && !requirement_met(&spaced, NAN));
	requirement = parsed("success>0.95");
	ck_assert(requirement_met(&requirement, 0.96) && !requirement_met(&requirement, 0.95));
	ASSERT_FAILS(requirement_parse(test_arena, "rmse", &requirement, &test_error), "in quotes");
	ASSERT_FAILS(requirement_parse(test_arena, "rms<1", &requirement, &test_error), "rmse, mae");
	ASSERT_FAILS(requirement_parse(test_arena, "rmse<0,1", &requirement, &test_error), "not a number");
	ASSERT_FAILS(requirement_parse(test_arena, "success>95", &requirement, &test_error), "between 0 and 1");
}
END_TEST

/* Errors whose root mean square is 1. */
static double normal_error(void)
{
	return random_normal(&test_random);
}

static double lognormal_error(void)
{
	return exp(random_normal(&test_random) - 1);
}

/* A tenth of the space holds nearly all of the error. */
static double patchy_error(void)
{
	return random_normal(&test_random) * (random_uniform(&test_random) < 0.1 ? sqrt(9.91) : 0.1);
}

static double miss_in_twenty(void)
{
	return random_uniform(&test_random) < 0.05;
}

static double miss_in_hundred(void)
{
	return random_uniform(&test_random) < 0.01;
}

/* The share of runs that stop within 30 looks, each at fresh rows. */
static double stop_rate(const char *text, double (*draw)(void), size_t rows)
{
	const struct requirement requirement = parsed(text);
	const int runs = 400;
	int stops = 0;

	for (int run = 0; run < runs; run++) {
		bool stopped = false;

		for (size_t look = 1; look <= 30 && !stopped; look++) {
			struct score score = { .kind = SCORE_NUMBER, .tolerance = 0.5 };

			for (size_t row = 0; row < rows; row++) {
				const double measured = random_uniform(&test_random) * sqrt(120);

				score_add(&score, &(struct comparison){ measured, measured + draw(), NAN, NAN });
			}
			stopped = requirement_met(&requirement, requirement_figure(&requirement, &score, look));
		}
		stops += stopped;
	}
	printf("%s, %zu rows a look: %d of %d runs stop\n", text, rows, stops, runs);
	return (double)stops / runs;
}

START_TEST(a_rate_at_its_limit_seldom_stops_a_run)
{
	ck_assert_double_le(stop_rate("success>0.95", miss_in_twenty, 100), 0.05);
	ck_assert_double_le(stop_rate("success>0.95", miss_in_twenty, 300), 0.05);
	ck_assert_double_ge(stop_rate("success>0.95", miss_in_hundred, 200), 0.95);
}
END_TEST

START_TEST(an_error_at_its_limit_seldom_stops_a_run)
{
	double (*const draws[])(void) = { normal_error, lognormal_error, patchy_error };
	const size_t rows[] = { 2, 20, 50, 100, 200 };

	for (size_t i = 0; i < COUNT_OF(rows); i++)
		ck_assert_double_le(stop_rate("rmse<1", draws[_i], rows[i]), 0.05);
	ck_assert_double_le(stop_rate("r2>0.9", draws[_i], 120), 0.05);
}
END_TEST

START_TEST(an_error_well_within_its_limit_stops_a_run)
{
	ck_assert_double_ge(stop_rate("rmse<2", normal_error, 100), 0.95);
	ck_assert_double_ge(stop_rate("rmse<30", normal_error, 20), 0.95);
	ck_assert_double_ge(stop_rate("mae<4", normal_error, 100), 0.95);
	ck_assert_double_ge(stop_rate("r2>0.3", normal_error, 120), 0.95);
}
END_TEST

START_TEST(a_few_perfect_results_prove_nothing)
{
	const struct requirement requirement = parsed("rmse<0.1");
	struct score score = { .kind = SCORE_NUMBER, .tolerance = NAN };

	ck_assert(!requirement_met(&requirement, requirement_figure(&requirement, &score, 0)));
	for (int row = 0; row < 10; row++) {
		score_add(&score, &(struct comparison){ row, row, NAN, NAN });
		ck_assert(requirement_met(&requirement, requirement_figure(&requirement, &score, 0)));
		ck_assert(!requirement_met(&requirement, requirement_figure(&requirement, &score, 1)));
	}
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, requirements_are_read_as_typed);
	tcase_add_test(tests, a_rate_at_its_limit_seldom_stops_a_run);
	tcase_add_loop_test(tests, an_error_at_its_limit_seldom_stops_a_run, 0, 3);
	tcase_add_test(tests, an_error_well_within_its_limit_stops_a_run);
	tcase_add_test(tests, a_few_perfect_results_prove_nothing);
}
