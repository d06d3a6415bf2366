#include "learn/descent.h"
#include "learn/loss.h"
#include "learn/strip.h"
#include "support/suite.h"

#include <cblas.h>

enum {
	MOST_POINTS = 19
};

static const struct perceptron shapes[] = { { 1, STRIP, 1 }, { 3, 2 * STRIP, 2 }, { 7, STRIP, PERCEPTRON_MAX_DEPTH } };

/* The loss of a batch whose targets are 1, -1, 1 and so on, and its slope by each output. */
static double batch_loss(const struct pass *pass, enum task task, const float *weights, float *slopes)
{
	double loss = 0;

	perceptron_forward(pass, weights, slopes);
	for (size_t i = 0; i < pass->points; i++) {
		const float target = i % 2 ? -1 : 1;

		loss += loss_value(task, slopes[i], target);
		slopes[i] = loss_slope(task, slopes[i], target);
	}
	return loss;
}

START_TEST(the_gradient_equals_its_finite_difference)
{
	const struct perceptron shape = shapes[_i / 2];
	const enum task task = _i % 2 ? TASK_BINARY : TASK_REAL;
	const struct pass pass = pass_create(test_arena, shape, 1 + random_below(&test_random, MOST_POINTS));
	const size_t count = perceptron_weight_count(shape);
	const float step = 0.004F;
	float *weights = ARENA_NEW(test_arena, float, count), *gradient = ARENA_NEW(test_arena, float, count);
	float slopes[MOST_POINTS];

	perceptron_randomise(shape, &test_random, weights);
	for (size_t i = 0; i < shape.inputs * pass.points; i++)
		pass.units[0][i] = (float)random_normal(&test_random);
	batch_loss(&pass, task, weights, slopes);
	perceptron_backward(&pass, weights, slopes, gradient);
	for (size_t i = count - 1; i < count; i -= 1 + random_below(&test_random, 9)) {
		weights[i] += step;

		const double higher = batch_loss(&pass, task, weights, slopes);

		weights[i] -= 2 * step;
		ck_assert_double_eq_tol(gradient[i], (higher - batch_loss(&pass, task, weights, slopes)) / (2 * step),
					1e-3);
		weights[i] += step;
	}
}

static float *random_floats(size_t count)
{
	float *values = ARENA_NEW(test_arena, float, count);

	for (size_t i = 0; i < count; i++)
		values[i] = (float)random_normal(&test_random);
	return values;
}

START_TEST(a_product_by_strips_equals_the_plain_one)
{
	const size_t rows = 1 + (size_t)_i, inner = random_below(&test_random, 40), width = STRIP * (1 + rows % 3);
	const float *values = random_floats(rows * inner), *b = random_floats(inner * width + 1) + 1;
	const float *bias = rows % 4 < 2 ? random_floats(width) : NULL;
	const struct factor a =
		rows % 2 ? factor_of(values, rows, inner) : factor_turned(factor_of(values, inner, rows));
	float *product = ARENA_NEW(test_arena, float, (rows + 5) * width) + width;

	strip_multiply(a, b, width, bias, product);
	for (size_t i = 0; i < 4 * width; i++)
		ck_assert((product - width)[i % width] == 0 && product[rows * width + i] == 0);
	for (size_t i = 0; i < rows * width; i++) {
		double sum = bias ? bias[i % width] : 0;

		for (size_t k = 0; k < inner; k++)
			sum += a.at[i / width * a.row_step + k * a.column_step] * b[k * width + i % width];
		ck_assert_double_eq_tol(product[i], sum, 1e-4);
	}
}

/* The valley lies across the weights, and is 100 times as steep at its sides as along its floor. */
START_TEST(descent_follows_a_narrow_valley)
{
	const size_t count = perceptron_weight_count(shapes[0]), steps = 300;
	struct descent *descent = descent_create(test_arena, shapes[0]);
	float *weights = random_floats(count), *gradient = random_floats(count);

	for (size_t step = 0; step < steps; step++) {
		float sum = 0;

		for (size_t i = 0; i < STRIP; i++)
			sum += weights[i];
		for (size_t i = 0; i < count; i++)
			gradient[i] = weights[i] + (i < STRIP ? 100 * sum / STRIP : 0);
		descent_step(descent, gradient, 0.1 * (1 - (double)step / (double)steps), weights);
	}
	for (size_t i = 0; i < count; i++)
		ck_assert_float_lt(fabsf(weights[i]), 0.01F);
}

void add_tests(TCase *tests)
{
	openblas_set_num_threads(1);
	tcase_add_loop_test(tests, the_gradient_equals_its_finite_difference, 0, 2 * COUNT_OF(shapes));
	tcase_add_loop_test(tests, a_product_by_strips_equals_the_plain_one, 0, 12);
	tcase_add_test(tests, descent_follows_a_narrow_valley);
}
