/* Both forms of the ridge problem, against the equations that define it. */
#include "math/ridge.h"
#include "support/suite.h"

#include <math.h>

static const struct {
	size_t weights, rows;
} sizes[] = { { 1, 1 }, { 9, 4 }, { 4, 9 }, { 7, 7 }, { 33, 20 }, { 20, 33 } };

static double *draws(size_t count)
{
	double *values = arena_doubles(test_arena, count);

	for (size_t i = 0; i < count; i++)
		values[i] = random_normal(&test_random);
	return values;
}

static struct ridge pose(int size, double shift)
{
	struct ridge ridge = ridge_create(test_arena, sizes[size].weights, sizes[size].rows);

	ridge.slopes.at = draws(sizes[size].weights * sizes[size].rows);
	ridge_prepare(&ridge);
	ck_assert(ridge_factor(&ridge, shift));
	return ridge;
}

START_TEST(the_solution_has_no_gradient)
{
	const double shift = 0.3;
	const struct ridge ridge = pose(_i, shift);
	double *residuals = draws(sizes[_i].rows), *weights = ARENA_NEW(test_arena, double, sizes[_i].weights);

	ridge_solve(&ridge, residuals, 1, weights);
	matrix_apply(ridge.slopes, TRANSPOSED, weights, -1, 1, residuals);
	matrix_apply(ridge.slopes, AS_IS, residuals, 1, -shift, weights);
	for (size_t w = 0; w < sizes[_i].weights; w++)
		ck_assert_double_eq_tol(weights[w], 0, 1e-9);
}

START_TEST(leverage_is_how_far_a_row_moves_its_own_fit)
{
	const size_t rows = sizes[_i].rows, weights = sizes[_i].weights;
	struct ridge ridge = pose(_i, 1);
	double *leverage = arena_doubles(test_arena, rows), *fitted = arena_doubles(test_arena, rows);
	double *fixed = arena_doubles(test_arena, weights), *slack = arena_doubles(test_arena, rows), balance = 0;

	for (size_t i = 0; i < rows; i++) {
		double *unit = ARENA_NEW(test_arena, double, rows), *solution = ARENA_NEW(test_arena, double, weights);

		unit[i] = 1;
		ridge_solve(&ridge, unit, 1, solution);
		matrix_apply(ridge.slopes, TRANSPOSED, solution, 1, 0, fitted);
		balance += leverage[i] = fitted[i];
	}
	ridge_influence(&ridge, fixed, slack, test_arena);
	for (size_t i = 0; i < rows; i++)
		ck_assert_double_eq_tol(slack[i], 1 - leverage[i], 1e-9);
	for (size_t w = 0; w < weights; w++)
		balance -= fixed[w];
	ck_assert_double_eq_tol(balance, 0, 1e-7);
}

void add_tests(TCase *tests)
{
	linear_use_one_thread();
	tcase_add_loop_test(tests, the_solution_has_no_gradient, 0, COUNT_OF(sizes));
	tcase_add_loop_test(tests, leverage_is_how_far_a_row_moves_its_own_fit, 0, COUNT_OF(sizes));
}
