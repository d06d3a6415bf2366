#include "api/allocations.h"
#include "model/policy.h"
#include "model/wish.h"
#include "support/simulate.h"
#include "support/suite.h"

#include <math.h>

#define HEAD "name,role,type,min,max,levels\nx,input,real,0,1,\n"
#define ONE_ACTION HEAD "a,action,real,0,1,\n"
#define NUMBER "y,output,real,,,\n"

enum {
	SITUATIONS = 9,
	MOST_INPUTS = 6
};

static struct model *model;
static struct policy *policy;

static void forget(void)
{
	policy_free(policy);
	model_free(model);
	policy = NULL;
	model = NULL;
}

static size_t learner_named(const char *name)
{
	const char *summary;
	size_t index = 0;

	while (strcmp(model_learner_name(index, &summary), name) != 0)
		index++;
	return index;
}

static void learn_by(const char *learner, const char *space_text, size_t rows, rig *run)
{
	const struct trials trials = simulate(space_text, rows, run);

	forget();
	model = model_fit(&trials, &(struct fit_settings){ .learner = learner_named(learner), .threads = 1 });
	policy = policy_create(model);
}

static void learn(const char *space_text, size_t rows, rig *run)
{
	learn_by("gp", space_text, rows, run);
}

struct choice {
	enum outcome outcome;
	double at[MOST_INPUTS];
};

static struct choice choose_from(struct random *explore, enum aim aim, const char *text, double x)
{
	struct choice choice = { .at = { x } };
	struct wish wish;

	ASSERT_OK(wish_parse(model_space(model), aim, text, NULL, &wish, &test_error));
	choice.outcome = policy_choose(policy, wish.goal, explore, choice.at);
	ck_assert(isnan(x) || choice.at[0] == x);
	return choice;
}

static struct choice choose(enum aim aim, const char *text, double x)
{
	return choose_from(NULL, aim, text, x);
}

static double situation(int index)
{
	return (index + 1.0) / (SITUATIONS + 1);
}

static void ridge(double *row)
{
	row[2] = -pow(row[1] - row[0], 2);
}

START_TEST(the_most_is_on_the_ridge_and_the_least_at_the_far_bound)
{
	learn(ONE_ACTION NUMBER, 60, ridge);
	for (int i = 0; i < SITUATIONS; i++)
		ck_assert_double_eq_tol(choose(AIM_MAXIMUM, "y", situation(i)).at[1], situation(i), 0.02);
	ck_assert_double_eq(choose(AIM_MINIMUM, "y", 0.2).at[1], 1);
	ck_assert_double_eq(choose(AIM_MINIMUM, "y", 0.8).at[1], 0);
}

static void sum(double *row)
{
	row[2] = row[0] + row[1];
}

START_TEST(a_target_is_met_or_said_to_be_out_of_reach)
{
	learn(ONE_ACTION NUMBER, 30, sum);
	for (int i = 0; i < SITUATIONS; i++) {
		const struct choice choice = choose(AIM_TARGET, "y=1.45", situation(i));

		ck_assert_int_eq(choice.outcome, situation(i) > 0.45 ? OUTCOME_REACHED : OUTCOME_OUT_OF_REACH);
		ck_assert_double_eq_tol(choice.at[1], fmin(1.45 - situation(i), 1), 0.01);
		ck_assert_int_eq(choose_from(&test_random, AIM_TARGET, "y=1.45", situation(i)).outcome, choice.outcome);
	}
}

static void every_type(double *row)
{
	row[6] = -4 * pow(row[1] - row[0], 2) - pow(log10(row[2]) - 1, 2) - pow(row[3] - 4, 2) / 4 + (row[4] == 2) +
		 row[5] * (2 * row[0] - 1);
}

START_TEST(actions_of_every_type_are_set_together)
{
	learn(HEAD "a,action,real,0,1,\nb,action,log,1,100,\nn,action,int,1,6,\nc,action,choice,,,p|q|r|s\n"
		   "on,action,bool,,,\n" NUMBER,
	      250, every_type);
	for (int i = 1; i < SITUATIONS; i += 2) {
		const struct choice choice = choose(AIM_MAXIMUM, "y", situation(i));

		ck_assert_double_eq_tol(choice.at[1], situation(i), 0.06);
		ck_assert_double_eq_tol(log10(choice.at[2]), 1, 0.1);
		ck_assert_double_eq(choice.at[3], 4);
		ck_assert_double_eq(choice.at[4], 2);
		ck_assert_double_eq(choice.at[5], situation(i) > 0.5);
	}
}

static void bowl(double *row)
{
	row[3] = -pow(row[1] - 1, 2) - pow(row[2] - 1, 2);
}

START_TEST(constraints_hold_and_their_edge_is_found)
{
	learn(HEAD "a,action,real,0,1,\nb,action,real,0,1,\n" NUMBER "a+b<=2*x-0.1,constraint,,,,\n", 60, bowl);
	for (int i = 0; i < SITUATIONS; i++) {
		const double room = 2 * situation(i) - 0.1;
		const struct choice best = choose(AIM_MAXIMUM, "y", situation(i));
		const struct choice varied = choose_from(&test_random, AIM_MAXIMUM, "y", situation(i));

		ck_assert(best.at[1] + best.at[2] <= room && varied.at[1] + varied.at[2] <= room);
		ck_assert_double_gt(best.at[1] + best.at[2], room - 0.01);
		ck_assert_double_eq_tol(best.at[1], best.at[2], 0.2);
	}

	const struct choice cornered = choose(AIM_MAXIMUM, "y", 0.01);

	ck_assert(cornered.outcome == OUTCOME_NO_ACTION && isnan(cornered.at[1]) && isnan(cornered.at[2]));
}

START_TEST(a_missing_input_gets_no_action)
{
	learn(ONE_ACTION NUMBER, 10, sum);

	const struct choice choice = choose(AIM_MAXIMUM, "y", NAN);

	ck_assert(choice.outcome == OUTCOME_NO_ACTION && isnan(choice.at[1]));
}

static void fails_when_high(double *row)
{
	row[2] = row[1] > 0.7 ? NAN : row[1];
}

START_TEST(the_best_action_stops_short_of_failure)
{
	learn(ONE_ACTION NUMBER, 120, fails_when_high);
	for (int i = 0; i < SITUATIONS; i++) {
		ck_assert_double_eq_tol(choose(AIM_MAXIMUM, "y", situation(i)).at[1], 0.6, 0.1);
		ck_assert_double_eq_tol(choose(AIM_TARGET, "y=0.3", situation(i)).at[1], 0.3, 0.01);
		ck_assert_int_eq(choose(AIM_TARGET, "y=0.95", situation(i)).outcome, OUTCOME_OUT_OF_REACH);
	}
}

/* Both 0.25 and 0.75 give 1 on average, and the situation says which of them is the noisy one. */
static void two_ways(double *row)
{
	const bool noisy = (row[1] > 0.5) == (row[0] > 0.5);

	row[2] = 16 * pow(row[1] - 0.5, 2) + (noisy ? 0.5 : 0.02) * random_normal(&test_random);
}

START_TEST(of_two_ways_to_a_target_the_quiet_one_is_taken)
{
	learn(ONE_ACTION NUMBER, 200, two_ways);
	ck_assert_double_eq_tol(choose(AIM_TARGET, "y=1", 0.2).at[1], 0.75, 0.03);
	ck_assert_double_eq_tol(choose(AIM_TARGET, "y=1", 0.8).at[1], 0.25, 0.03);
}

static void thirds(double *row)
{
	row[2] = floor(3 * row[1]);
	row[3] = row[1] > 0.5;
	row[4] = exp(3 * row[1]);
}

START_TEST(a_level_a_bool_or_the_cost_can_be_the_goal)
{
	learn(ONE_ACTION "kind,output,choice,,,low|mid|high|never\nok,output,bool,,,\nwear,cost,real,,,\n", 80, thirds);
	ck_assert_double_eq(floor(3 * choose(AIM_MAXIMUM, "kind=mid", 0.5).at[1]), 1);
	ck_assert_double_lt(choose(AIM_MAXIMUM, "kind=low", 0.5).at[1], 1.0 / 3);
	ck_assert_double_gt(choose(AIM_MINIMUM, "kind=low", 0.5).at[1], 1.0 / 3);
	ck_assert_int_eq(choose(AIM_TARGET, "kind=high", 0.5).outcome, OUTCOME_REACHED);
	ck_assert_int_eq(choose(AIM_TARGET, "kind=never", 0.5).outcome, OUTCOME_OUT_OF_REACH);
	ck_assert_double_gt(choose(AIM_MAXIMUM, "ok", 0.5).at[1], 0.5);
	ck_assert_double_lt(choose(AIM_MINIMUM, "ok", 0.5).at[1], 0.5);
	ck_assert_double_lt(choose(AIM_TARGET, "ok=false", 0.5).at[1], 0.5);
	ck_assert_double_gt(choose(AIM_MINIMUM, "ok=false", 0.5).at[1], 0.5);
	ck_assert_double_lt(choose(AIM_MINIMUM, "wear", 0.5).at[1], 0.02);
	ck_assert_double_eq_tol(choose(AIM_TARGET, "wear=4.48", 0.5).at[1], 0.5, 0.02);
}

/* The root mean square distance of exploring actions from the best one. */
static double wandering(void)
{
	const int draws = 100;
	const double best = choose(AIM_MAXIMUM, "y", 0.5).at[1];
	double squares = 0;

	for (int i = 0; i < draws; i++)
		squares += pow(choose_from(&test_random, AIM_MAXIMUM, "y", 0.5).at[1] - best, 2);
	return sqrt(squares / draws);
}

START_TEST(exploring_narrows_as_the_doubt_does)
{
	learn(ONE_ACTION NUMBER, 5, ridge);
	ck_assert_double_gt(wandering(), 0.1);
	learn(ONE_ACTION NUMBER, 80, ridge);
	ck_assert_double_lt(wandering(), 0.03);
}

START_TEST(a_model_of_nothing_acts_but_promises_nothing)
{
	learn(ONE_ACTION NUMBER, 0, sum);

	const struct choice choice = choose(AIM_TARGET, "y=0", 0.5);

	ck_assert(choice.at[1] >= 0 && choice.at[1] <= 1 && choice.outcome == OUTCOME_OUT_OF_REACH);
	ck_assert_double_gt(wandering(), 0.1);
}

static void tiny_ridge(double *row)
{
	ridge(row);
	row[2] *= 1e-200;
}

START_TEST(the_unit_of_the_output_does_not_matter)
{
	learn(ONE_ACTION NUMBER, 60, tiny_ridge);
	ck_assert_double_eq_tol(choose(AIM_MAXIMUM, "y", 0.3).at[1], 0.3, 0.02);
	ck_assert_double_eq_tol(choose(AIM_TARGET, "y=-0.25e-200", 0.3).at[1], 0.8, 0.02);
}

START_TEST(choosing_allocates_nothing_with_any_learner)
{
	const char *name, *summary;

	for (size_t learner = 0; (name = model_learner_name(learner, &summary)); learner++) {
		double point[] = { 0.5, 0 };

		learn_by(name, ONE_ACTION NUMBER "a>x/2,constraint,,,,\n", 40, fails_when_high);

		const size_t before = allocations;

		policy_choose(policy, (struct goal){ AIM_TARGET, 2, 0.3 }, &test_random, point);
		ck_assert_uint_eq(allocations, before);
	}
}

void add_tests(TCase *tests)
{
	tcase_add_checked_fixture(tests, NULL, forget);
	tcase_add_test(tests, the_most_is_on_the_ridge_and_the_least_at_the_far_bound);
	tcase_add_test(tests, a_target_is_met_or_said_to_be_out_of_reach);
	tcase_add_test(tests, actions_of_every_type_are_set_together);
	tcase_add_test(tests, constraints_hold_and_their_edge_is_found);
	tcase_add_test(tests, a_missing_input_gets_no_action);
	tcase_add_test(tests, the_best_action_stops_short_of_failure);
	tcase_add_test(tests, of_two_ways_to_a_target_the_quiet_one_is_taken);
	tcase_add_test(tests, a_level_a_bool_or_the_cost_can_be_the_goal);
	tcase_add_test(tests, exploring_narrows_as_the_doubt_does);
	tcase_add_test(tests, a_model_of_nothing_acts_but_promises_nothing);
	tcase_add_test(tests, the_unit_of_the_output_does_not_matter);
	tcase_add_test(tests, choosing_allocates_nothing_with_any_learner);
}
