/* The process's and the Bayesian net's gradients equal their finite differences. */
#include "learn/evidence.h"
#include "learn/net.h"
#include "support/suite.h"

#include <math.h>

enum {
	ROWS = 19,
	FEATURES = 4
};

static const double STEP = 1e-5;

static double *draws(size_t count, double low, double high)
{
	double *values = arena_doubles(test_arena, count);

	for (size_t i = 0; i < count; i++)
		values[i] = low + (high - low) * random_uniform(&test_random);
	return values;
}

static void check_evidence(enum gp_variant variant, enum task task)
{
	static const size_t input[FEATURES] = { 0, 1, 1, 2 };
	double *y = draws(ROWS, -1.7, 1.7);

	for (size_t i = 0; task == TASK_BINARY && i < ROWS; i++)
		y[i] = copysign(1, y[i]);

	const struct dataset data = {
		task, ROWS, FEATURES, draws((size_t)ROWS * FEATURES, 0, 1), y, draws(ROWS, 0.5, 2), input
	};
	struct evidence *evidence =
		evidence_create(test_arena, &data, (struct gp_form){ variant, true, task == TASK_REAL }, true);
	double *settings = draws(evidence->count, 0.2, 1.4), *gradient = arena_doubles(test_arena, evidence->count);

	ck_assert(isfinite(evidence_objective(evidence, settings, gradient)));
	for (size_t s = 0; s < evidence->count; s++) {
		const double kept = settings[s];
		double change = 0;

		for (int side = -1; side <= 1; side += 2) {
			settings[s] = kept + side * STEP;
			change += side * evidence_solve(evidence, settings);
		}
		settings[s] = kept;
		ck_assert_double_eq_tol(gradient[s], change / (2 * STEP), 1e-3 * (1 + fabs(gradient[s])));
	}
}

START_TEST(the_evidence_has_the_slope_that_it_states)
{
	check_evidence((enum gp_variant)_i, TASK_REAL);
	check_evidence((enum gp_variant)_i, TASK_BINARY);
}

START_TEST(a_net_has_the_slopes_that_it_states)
{
	const struct net net = { (enum activation)_i, 3, { FEATURES, 5, 3, 1 } };
	const size_t count = net_weight_count(&net);
	struct net_pass pass =
		net_pass_create(test_arena, &net, (struct points){ draws((size_t)ROWS * FEATURES, 0, 1), ROWS });
	double *weights = draws(count, -1, 1), *slopes = arena_doubles(test_arena, count * ROWS);
	const double *weight_scale = draws(count, 0.5, 2), *point_scale = draws(ROWS, 0.5, 2);

	net_forward(&net, weights, &pass);
	net_slopes(&net, weights, &pass, weight_scale, point_scale, slopes);
	for (size_t w = 0; w < count; w++) {
		const size_t row = w % ROWS;
		const double kept = weights[w];
		double change = 0;

		for (int side = -1; side <= 1; side += 2) {
			weights[w] = kept + side * STEP;
			change += side * net_forward(&net, weights, &pass)[row];
		}
		weights[w] = kept;
		ck_assert_double_eq_tol(slopes[w * ROWS + row],
					weight_scale[w] * point_scale[row] * change / (2 * STEP), 1e-6);
	}
}

void add_tests(TCase *tests)
{
	linear_use_one_thread();
	tcase_add_loop_test(tests, the_evidence_has_the_slope_that_it_states, 0, GP_VARIANTS);
	tcase_add_loop_test(tests, a_net_has_the_slopes_that_it_states, 0, ACTIVATIONS);
}
