/* Where the default rule spends its trials. */
#include "pick/rule.h"
#include "support/simulate.h"
#include "support/suite.h"

#include <math.h>

#define SQUARE "name,role,type,min,max,levels\na,input,real,0,1,\nb,input,real,0,1,\n"
#define NUMBER SQUARE "y,output,real,,,\n"

enum {
	Y = 2,
	COST = 3,
	CANDIDATES = 400,
	BATCH = 8
};

static const double *pick(const struct trials *trials, double cost_weight)
{
	struct model *model = model_fit(trials, &(struct fit_settings){ .threads = 1 });
	const struct offer offer = { trials->space, model,
				     .candidates = { scatter_points(trials->space, CANDIDATES), CANDIDATES } };
	const struct batch batch =
		gain_rule.choose(test_arena, &offer,
				 &(struct pick_settings){ .batch = BATCH, .cost_weight = cost_weight, .threads = 1 });

	model_free(model);
	ck_assert_uint_eq(batch.count, BATCH);
	return batch.points;
}

/* The share of a few rounds' picks that have `a` between the bounds. */
static double share_between(struct trials trials, rig *run, double cost_weight, double low, double high)
{
	const size_t rounds = 3;
	double share = 0;

	for (size_t round = 0; round < rounds; round++) {
		const double *points = pick(&trials, cost_weight);

		for (size_t i = 0; i < BATCH; i++) {
			share += (points[2 * i] > low && points[2 * i] < high) / (double)(rounds * BATCH);
			simulate_at(&trials, points + 2 * i, run);
		}
	}
	return share;
}

static void flat(double *row)
{
	row[Y] = 3;
}

static void waves(double *row)
{
	row[Y] = sin(7 * row[0] + 3 * row[1]) * cos(6 * row[1] - 2 * row[0]);
}

START_TEST(a_batch_is_spread_out_however_little_is_known)
{
	const size_t rows[] = { 0, 1, 12 };
	const struct trials trials = simulate(NUMBER, rows[_i], flat);
	const double *points = pick(&trials, 1);

	for (size_t i = 0; i < BATCH; i++)
		for (size_t k = 0; k < i; k++)
			ck_assert_double_gt(hypot(points[2 * i] - points[2 * k], points[2 * i + 1] - points[2 * k + 1]),
					    0.1);
}

static void dear_half(double *row)
{
	waves(row);
	row[COST] = row[0] > 0.5 ? 10 : 1;
}

START_TEST(cost_weighs_as_much_as_asked)
{
	const struct random before = test_random;
	const double blind = share_between(simulate(NUMBER "c,cost,real,,,\n", 14, dear_half), dear_half, 0, 0.5, 1);

	test_random = before;
	ck_assert_double_lt(share_between(simulate(NUMBER "c,cost,real,,,\n", 14, dear_half), dear_half, 2, 0.5, 1),
			    0.6 * blind);
}

static void fragile(double *row)
{
	waves(row);
	row[Y] = row[0] > 2.0 / 3 ? NAN : row[Y];
}

START_TEST(picks_keep_out_of_where_trials_fail)
{
	ck_assert_double_lt(share_between(simulate(NUMBER, 20, fragile), fragile, 1, 2.0 / 3, 1), 0.15);
}

static void divide(double *row)
{
	row[Y] = row[0] > 0.4;
}

START_TEST(picks_seek_the_boundary_between_classes)
{
	ck_assert_double_gt(share_between(simulate(SQUARE "y,output,bool,,,\n", 20, divide), divide, 1, 0.3, 0.5), 0.5);
}

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, a_batch_is_spread_out_however_little_is_known, 0, 3);
	tcase_add_test(tests, cost_weighs_as_much_as_asked);
	tcase_add_test(tests, picks_keep_out_of_where_trials_fail);
	tcase_add_test(tests, picks_seek_the_boundary_between_classes);
}
