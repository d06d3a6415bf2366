#include "learn/loss.h"
#include "learn/perceptron.h"
#include "support/suite.h"

#include <cblas.h>

enum {
	MOST_POINTS = 19
};

static const struct perceptron shapes[] = { { 1, 1, 1 }, { 3, 5, 2 }, { 7, 4, 3 }, { 2, 9, PERCEPTRON_MAX_DEPTH } };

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
	for (size_t i = 0; i < count; i++) {
		weights[i] += step;

		const double higher = batch_loss(&pass, task, weights, slopes);

		weights[i] -= 2 * step;
		ck_assert_double_eq_tol(gradient[i], (higher - batch_loss(&pass, task, weights, slopes)) / (2 * step),
					1e-3);
		weights[i] += step;
	}
}

START_TEST(a_unit_is_tanh_at_every_batch_length)
{
	const float only_the_unit[] = { 1, 0, 1, 0 };

	for (size_t points = 1; points < 70; points++) {
		const struct pass pass = pass_create(test_arena, shapes[0], points);
		float *outputs = ARENA_NEW(test_arena, float, points);

		for (size_t i = 0; i < points; i++)
			pass.units[0][i] = (float)(4 * random_normal(&test_random));
		perceptron_forward(&pass, only_the_unit, outputs);
		for (size_t i = 0; i < points; i++)
			ck_assert_float_eq_tol(outputs[i], tanhf(pass.units[0][i]), 1e-4F);
	}
}

void add_tests(TCase *tests)
{
	openblas_set_num_threads(1);
	tcase_add_loop_test(tests, the_gradient_equals_its_finite_difference, 0, 2 * COUNT_OF(shapes));
	tcase_add_test(tests, a_unit_is_tanh_at_every_batch_length);
}
