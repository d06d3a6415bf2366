#include "math/metrics.h"
#include "support/suite.h"

#include <math.h>

START_TEST(wilson_matches_newcombes_examples)
{
	ck_assert_double_eq_tol(interval_wilson(81, 263).low, 0.2553, 1e-4);
	ck_assert_double_eq_tol(interval_wilson(81, 263).high, 0.3662, 1e-4);
	ck_assert_double_eq(interval_wilson(0, 20).low, 0);
	ck_assert_double_eq_tol(interval_wilson(0, 20).high, 0.1611, 1e-4);
	ck_assert_double_nan(interval_wilson(0, 0).value);
}
END_TEST

static double binomial_at_most(size_t hits, size_t count, double rate)
{
	double term = pow(1 - rate, (double)count), sum = term;

	for (size_t k = 0; k < hits; k++)
		sum += term *= (double)(count - k) / (double)(k + 1) * rate / (1 - rate);
	return sum;
}

START_TEST(a_rate_bound_leaves_exactly_its_risk)
{
	for (int repeat = 0; repeat < 200; repeat++) {
		const size_t count = 10 + random_below(&test_random, 200), hits = random_below(&test_random, count / 2);
		const double risk = pow(10, -1 - 4 * random_uniform(&test_random));
		const double high = rate_bound(hits, count, SIDE_HIGH, risk);

		ck_assert_double_eq_tol(binomial_at_most(hits, count, high) / risk, 1, 1e-6);
		ck_assert_double_eq_tol(rate_bound(count - hits, count, SIDE_LOW, risk), 1 - high, 1e-9);
	}
	ck_assert_double_eq(rate_bound(5, 5, SIDE_HIGH, 0.05), 1);
	ck_assert_double_eq(rate_bound(0, 5, SIDE_LOW, 0.05), 0);
	ck_assert_double_eq_tol(rate_bound(5000000, 10000000, SIDE_HIGH, 0.025), 0.50031, 1e-5);
}
END_TEST

START_TEST(a_mean_of_zeros_and_ones_is_bounded_as_a_rate)
{
	struct tally tally = { 0 };

	for (int i = 0; i < 40; i++)
		tally_add(&tally, i < 7);
	ck_assert_double_eq_tol(tally_bound(&tally, 1, SIDE_HIGH, 0.01), rate_bound(7, 40, SIDE_HIGH, 0.01), 1e-9);
	ck_assert_double_eq_tol(tally_bound(&tally, 1, SIDE_LOW, 0.01), rate_bound(7, 40, SIDE_LOW, 0.01), 1e-9);
}
END_TEST

static struct error_metrics metrics_of(const double *measured, const double *predicted, size_t count)
{
	struct error_tally tally = { 0 };

	for (size_t i = 0; i < count; i++)
		error_tally_add(&tally, measured[i], predicted[i]);
	return error_tally_metrics(&tally, 1);
}

START_TEST(metrics_of_a_worked_example)
{
	const double measured[] = { 1e9 + 1, 1e9 + 2, NAN, 1e9 + 3, 1e9 + 4, 5 };
	const double predicted[] = { 1e9 + 1, 1e9 + 3, 7, 1e9 + 3, 1e9 + 2, NAN };
	const struct error_metrics metrics = metrics_of(measured, predicted, COUNT_OF(measured));

	ck_assert_uint_eq(metrics.rows, 4);
	ck_assert_double_eq_tol(metrics.rmse.value, sqrt(1.25), 1e-12);
	ck_assert_double_eq_tol(metrics.mae.value, 0.75, 1e-12);
	ck_assert_double_eq_tol(metrics.r2.value, 0, 1e-12);
	ck_assert(metrics.rmse.low < metrics.rmse.value && metrics.rmse.value < metrics.rmse.high);
	ck_assert_double_nan(metrics_of(measured, predicted, 1).r2.value);
	ck_assert_double_nan(metrics_of(measured, predicted, 0).rmse.value);
}
END_TEST

static bool holds(struct interval interval, double truth)
{
	return interval.low <= truth && truth <= interval.high;
}

START_TEST(bootstrap_intervals_cover_the_truth)
{
	const int repeats = 200;
	int rmse = 0, mae = 0, r2 = 0;

	for (int repeat = 0; repeat < repeats; repeat++) {
		struct error_tally tally = { 0 };

		for (int i = 0; i < 30; i++) {
			const double signal = 2 * random_normal(&test_random);

			error_tally_add(&tally, signal + random_normal(&test_random), signal);
		}
		const struct error_metrics metrics = error_tally_metrics(&tally, (uint64_t)repeat);

		rmse += holds(metrics.rmse, 1);
		mae += holds(metrics.mae, sqrt(2 / M_PI));
		r2 += holds(metrics.r2, 0.8);
	}
	ck_assert_int_ge(rmse, 180);
	ck_assert_int_ge(mae, 180);
	ck_assert_int_ge(r2, 176);
}
END_TEST

START_TEST(pooling_rows_keeps_the_width_of_the_interval)
{
	struct tally tally = { 0 };

	for (int i = 0; i < 120000; i++)
		tally_add(&tally, i % 2);

	const struct interval mean = tally_mean(&tally, 1), exact = interval_wilson(60000, 120000);

	ck_assert_double_eq_tol((mean.high - mean.low) / (exact.high - exact.low), 1, 0.15);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, wilson_matches_newcombes_examples);
	tcase_add_test(tests, a_rate_bound_leaves_exactly_its_risk);
	tcase_add_test(tests, a_mean_of_zeros_and_ones_is_bounded_as_a_rate);
	tcase_add_test(tests, metrics_of_a_worked_example);
	tcase_add_test(tests, bootstrap_intervals_cover_the_truth);
	tcase_add_test(tests, pooling_rows_keeps_the_width_of_the_interval);
}
