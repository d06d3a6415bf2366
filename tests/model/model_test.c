/* What the default model learns besides the mean: its doubt, noise, cost, failures and classes. */
#include "model/insight.h"
#include "support/simulate.h"
#include "support/suite.h"

#include <math.h>

#define SQUARE "name,role,type,min,max,levels\na,input,real,0,1,\nb,input,real,0,1,\n"
#define NUMBER SQUARE "y,output,real,,,\n"

enum {
	Y = 2,
	COST = 3,
	FRESH = 400
};

static struct model *model;

static void forget(void)
{
	model_free(model);
	model = NULL;
}

static void fit(struct trials trials)
{
	forget();
	model = model_fit(&trials, &(struct fit_settings){ .threads = 1 });
}

static struct forecast at(size_t variable, double a, double b)
{
	return model_predict(model, variable, (double[]){ a, b }, 1, test_arena);
}

static void waves(double *row)
{
	row[Y] = sin(5 * row[0]) * cos(3 * row[1]) + exp(-20 * pow(row[0] - row[1], 2));
}

/* The root mean square error on fresh points, and the share that 95% intervals cover. */
static double error_on(rig *truth, double *covered)
{
	const double *points = scatter_points(model_space(model), FRESH);
	const struct forecast forecast = model_predict(model, Y, points, FRESH, test_arena);
	double squares = 0;

	for (size_t i = 0; i < FRESH; i++) {
		double row[] = { points[2 * i], points[2 * i + 1], 0, 0 };

		truth(row);
		squares += pow(forecast.value[i] - row[Y], 2) / FRESH;
		if (covered)
			*covered += (fabs(forecast.value[i] - row[Y]) < 1.96 * forecast.doubt[i]) / (double)FRESH;
	}
	return sqrt(squares);
}

START_TEST(intervals_cover_fresh_points_and_are_not_wide)
{
	double covered = 0;

	fit(simulate(NUMBER, 50, waves));

	const double error = error_on(waves, &covered);

	ck_assert_double_gt(covered, 0.8);
	ck_assert_double_lt(at(Y, 0.5, 0.5).doubt[0], 5 * error);
	ck_assert_double_lt(at(Y, 0.5, 0.5).noise[0], 0.03);
}

START_TEST(a_point_gets_the_same_digits_alone_and_among_others)
{
	fit(simulate(NUMBER, 30, waves));

	const double *points = scatter_points(model_space(model), 301);
	const struct forecast together = model_predict(model, Y, points, 301, test_arena);

	for (size_t i = 0; i < 301; i += 10) {
		const struct forecast alone = at(Y, points[2 * i], points[2 * i + 1]);

		ck_assert_double_eq(alone.value[0], together.value[i]);
		ck_assert_double_eq(alone.doubt[0], together.doubt[i]);
	}
}

static void waves_in_other_units(double *row)
{
	double plain[] = { row[0] * 0x1p20, row[1] * 0x1p-20, 0 };

	waves(plain);
	row[Y] = plain[Y] * 0x1p200;
}

START_TEST(units_change_nothing)
{
	const struct random before = test_random;

	fit(simulate(NUMBER, 25, waves));

	const double plain = at(Y, 0.25, 0.5).value[0];

	test_random = before;
	fit(simulate("name,role,type,min,max,levels\na,input,real,0,9.5367431640625e-07,\nb,input,real,0,1048576,\n"
		     "y,output,real,,,\n",
		     25, waves_in_other_units));
	ck_assert_double_eq_tol(at(Y, 0x1p-22, 0x1p19).value[0] * 0x1p-200, plain, 1e-9);
}

START_TEST(one_wild_measurement_is_set_aside)
{
	const double wildness[] = { 8, -1000, 1e12 };
	const struct trials trials = simulate(NUMBER, 50, waves);
	double *measured = &trials.values[7 * trials.space->count + Y];

	*measured = NAN;
	fit(trials);

	const struct random fresh = test_random;
	const double without = error_on(waves, NULL);

	*measured = wildness[_i];
	fit(trials);
	test_random = fresh;
	ck_assert_uint_eq(model_wild_rows(model, Y), 1);
	ck_assert_double_eq_tol(error_on(waves, NULL), without, 1e-9);
}

static void needle(double *row)
{
	row[Y] = row[1] + 5 * exp(-(pow(row[0] - 0.3, 2) + pow(row[1] - 0.6, 2)) / 0.001);
}

START_TEST(a_peak_is_believed_once_a_trial_nearby_agrees)
{
	struct trials trials = simulate(NUMBER, 30, needle);

	simulate_at(&trials, (double[]){ 0.3, 0.6 }, needle);
	simulate_at(&trials, (double[]){ 0.31, 0.61 }, needle);
	fit(trials);
	ck_assert_uint_eq(model_wild_rows(model, Y), 0);
	ck_assert_double_gt(at(Y, 0.305, 0.605).value[0], 4);
}

static void noisy_side(double *row)
{
	row[Y] = sin(3 * row[1]) + 0.01 * pow(50, row[0]) * random_normal(&test_random);
}

START_TEST(uneven_noise_is_mapped)
{
	fit(simulate(NUMBER, 120, noisy_side));
	ck_assert_double_eq_tol(log(at(Y, 0.15, 0.5).noise[0]), log(0.01 * pow(50, 0.15)), log(2));
	ck_assert_double_eq_tol(log(at(Y, 0.85, 0.5).noise[0]), log(0.01 * pow(50, 0.85)), log(2));
}

static void rounded(double *row)
{
	row[Y] = row[0] + (random_below(&test_random, 2) ? 0.1 : -0.1);
}

START_TEST(replicates_of_a_coarse_gauge_give_the_noise)
{
	struct trials trials = simulate(NUMBER, 0, rounded);

	for (size_t i = 0; i < 40; i++)
		simulate_at(&trials, (double[]){ i % 2 ? 0.2 : 0.8, 0.5 }, rounded);
	fit(trials);
	ck_assert_double_eq_tol(at(Y, 0.2, 0.5).noise[0], 0.1, 0.03);
}

static void dear_where_it_fails(double *row)
{
	row[Y] = row[0] > 0.6 ? NAN : row[1];
	row[COST] = row[0] > 0.6 ? 10 : 1;
}

START_TEST(failed_trials_teach_cost_and_failure)
{
	fit(simulate(NUMBER "c,cost,real,,,\n", 50, dear_where_it_fails));

	const double *failure = model_predict_failure(model, (double[]){ 0.2, 0.5, 0.9, 0.5 }, 2, test_arena);

	ck_assert_double_lt(failure[0], 0.1);
	ck_assert_double_gt(failure[1], 0.9);
	ck_assert_double_eq_tol(at(COST, 0.2, 0.5).value[0], 1, 0.25);
	ck_assert_double_eq_tol(at(COST, 0.9, 0.5).value[0], 10, 2.5);
}

static void coin(double *row)
{
	row[Y] = random_uniform(&test_random) < 0.1 + 0.8 * row[0];
}

START_TEST(chances_match_frequencies)
{
	fit(simulate(SQUARE "y,output,bool,,,\n", 150, coin));
	for (int i = 1; i <= 3; i++)
		ck_assert_double_eq_tol(at(Y, i / 4.0, 0.5).chance[1], 0.1 + 0.8 * i / 4.0, 0.15);
}

static void three_of_four(double *row)
{
	row[Y] = row[0] > 0.8 && row[1] > 0.7 ? 2 : row[0] > 0.4;
}

START_TEST(a_rare_class_is_learned_and_an_unseen_one_stays_possible)
{
	fit(simulate(SQUARE "y,output,choice,,,left|right|rare|unseen\n", 70, three_of_four));

	const struct forecast left = at(Y, 0.1, 0.5);

	ck_assert_double_eq(left.value[0], 0);
	ck_assert_double_eq(at(Y, 0.6, 0.3).value[0], 1);
	ck_assert_double_eq(at(Y, 0.93, 0.9).value[0], 2);
	ck_assert_double_eq_tol(left.chance[0] + left.chance[1] + left.chance[2] + left.chance[3], 1, 1e-12);
	ck_assert(left.chance[3] > 0.001 && left.chance[3] < 0.05);
}

void add_tests(TCase *tests)
{
	tcase_add_checked_fixture(tests, NULL, forget);
	tcase_add_test(tests, intervals_cover_fresh_points_and_are_not_wide);
	tcase_add_test(tests, a_point_gets_the_same_digits_alone_and_among_others);
	tcase_add_test(tests, units_change_nothing);
	tcase_add_loop_test(tests, one_wild_measurement_is_set_aside, 0, 3);
	tcase_add_test(tests, a_peak_is_believed_once_a_trial_nearby_agrees);
	tcase_add_test(tests, uneven_noise_is_mapped);
	tcase_add_test(tests, replicates_of_a_coarse_gauge_give_the_noise);
	tcase_add_test(tests, failed_trials_teach_cost_and_failure);
	tcase_add_test(tests, chances_match_frequencies);
	tcase_add_test(tests, a_rare_class_is_learned_and_an_unseen_one_stays_possible);
}
