/* One set of problems and properties for every learner. A new learner is one line in the list. */
#include "learn/learner.h"
#include "math/normal.h"
#include "support/suite.h"

#include <cblas.h>
#include <string.h>

static const struct subject {
	const struct learner *learner;
	size_t large_rows; /* the most that it is tried on */
} subjects[] = {
	{ &gp_learner, 400 },
	{ &nets_learner, 400 },
	{ &backprop_learner, HELD_OUT_ROWS + 500 },
	{ &forest_learner, HELD_OUT_ROWS + 500 },
	{ &boost_learner, HELD_OUT_ROWS + 500 },
};

enum {
	USUAL_ROWS = 120,
	FRESH_ROWS = 300
};

struct problem {
	struct dataset data;
	double *x, *y, *weight; /* the same arrays, for a test to alter */
};

struct prediction {
	double *mean, *variance;
};

/* Of about mean 0 and variance 1. It reads two features. */
static double hill(const double *x)
{
	return 1.2 * sin(2 * M_PI * x[0]) + 1.8 * (x[1] - 0.5);
}

static double only_noise(const double *x)
{
	(void)x;
	return random_normal(&test_random);
}

static struct problem pose(enum task task, size_t rows, size_t features, double (*truth)(const double *))
{
	double *x = arena_doubles(test_arena, rows * features);
	double *y = arena_doubles(test_arena, rows), *weight = arena_doubles(test_arena, rows);

	for (size_t i = 0; i < rows * features; i++)
		x[i] = random_uniform(&test_random);
	for (size_t row = 0; row < rows; row++) {
		const double value = truth(x + row * features);

		y[row] = task == TASK_REAL ? value : copysign(1, value);
		weight[row] = 1;
	}
	return (struct problem){ { task, rows, features, x, y, weight, NULL }, x, y, weight };
}

static struct fit fit_as(size_t subject, struct fit_request request)
{
	const size_t rows = size_min(request.data->rows, HELD_OUT_ROWS);
	struct fit fit = { .held_out_mean = arena_doubles(test_arena, rows),
			   .held_out_variance = arena_doubles(test_arena, rows) };

	for (size_t row = 0; row < rows; row++)
		fit.held_out_mean[row] = fit.held_out_variance[row] = NAN;
	subjects[subject].learner->fit(test_arena, &request, &fit);
	return fit;
}

static struct fit fit_plainly(size_t subject, const struct dataset *data)
{
	return fit_as(subject, (struct fit_request){ .data = data, .seed = 1, .threads = 1 });
}

static struct prediction predict_from(size_t subject, const void *state, const struct dataset *points)
{
	const struct prediction prediction = { arena_doubles(test_arena, points->rows),
					       arena_doubles(test_arena, points->rows) };

	ck_assert_ptr_nonnull(state);
	subjects[subject].learner->predict(state, (struct points){ points->x, points->rows }, prediction.mean,
					   prediction.variance, test_arena);
	return prediction;
}

static struct prediction predict(size_t subject, struct fit fit, const struct dataset *points)
{
	return predict_from(subject, subjects[subject].learner->open(test_arena, fit.parameters, points->features),
			    points);
}

/* The mean squared error of the expected target, over the first rows that have a prediction. Guessing gives 1. */
static double squared_error(struct prediction prediction, const struct dataset *data)
{
	double sum = 0, count = 0;

	for (size_t row = 0; row < size_min(data->rows, HELD_OUT_ROWS); row++) {
		double expected = prediction.mean[row];

		if (data->task == TASK_BINARY)
			expected = 2 * normal_below(expected / sqrt(1 + prediction.variance[row])) - 1;
		if (!isnan(expected)) {
			sum += pow(expected - data->y[row], 2);
			count++;
		}
	}
	return sum / count;
}

static double held_out_error(struct fit fit, const struct dataset *data)
{
	for (size_t row = 0; row < size_min(data->rows, HELD_OUT_ROWS); row += FOLDS)
		ck_assert(isfinite(fit.held_out_mean[row]) && fit.held_out_variance[row] >= 0);
	return squared_error((struct prediction){ fit.held_out_mean, fit.held_out_variance }, data);
}

static double error_on_hill(size_t subject, struct fit fit, const struct dataset *data)
{
	const struct problem fresh = pose(data->task, FRESH_ROWS, data->features, hill);

	return squared_error(predict(subject, fit, &fresh.data), &fresh.data);
}

static void assert_sound(struct prediction prediction, size_t count)
{
	for (size_t i = 0; i < count; i++)
		ck_assert(isfinite(prediction.mean[i]) && isfinite(prediction.variance[i]) &&
			  prediction.variance[i] >= 0);
}

static bool same_numbers(const double *a, const double *b, size_t count)
{
	return memcmp(a, b, count * sizeof(*a)) == 0;
}

#define SUBJECT ((size_t)_i)

START_TEST(learns_a_value_among_idle_features)
{
	const struct problem problem = pose(TASK_REAL, USUAL_ROWS, 9, hill);
	const struct fit fit = fit_plainly(SUBJECT, &problem.data);

	ck_assert_double_lt(error_on_hill(SUBJECT, fit, &problem.data), 0.15);
	ck_assert_double_lt(held_out_error(fit, &problem.data), 0.2);
}

START_TEST(learns_a_class)
{
	const struct problem problem = pose(TASK_BINARY, USUAL_ROWS, 3, hill);
	const struct fit fit = fit_plainly(SUBJECT, &problem.data);

	ck_assert_double_lt(error_on_hill(SUBJECT, fit, &problem.data), 0.35);
	ck_assert_double_lt(held_out_error(fit, &problem.data), 0.4);
}

START_TEST(gives_chances_on_the_probit_scale)
{
	const struct problem problem = pose(TASK_BINARY, 200, 1, only_noise);
	double chance = 0;

	for (size_t row = 0; row < problem.data.rows; row++) {
		problem.x[row] = (double)(row % 2);
		problem.y[row] = row % 16 < 14 ? 1 : -1;
	}

	const struct prediction prediction = predict(SUBJECT, fit_plainly(SUBJECT, &problem.data), &problem.data);

	for (size_t row = 0; row < 2; row++)
		chance += normal_below(prediction.mean[row] / sqrt(1 + prediction.variance[row])) / 2;
	ck_assert_double_eq_tol(chance, 14.0 / 16, 0.04);
}

START_TEST(held_out_rows_are_not_seen)
{
	const struct problem problem = pose(TASK_REAL, USUAL_ROWS, 3, only_noise);
	const struct prediction zero = { .mean = ARENA_NEW(test_arena, double, USUAL_ROWS) };

	ck_assert_double_gt(held_out_error(fit_plainly(SUBJECT, &problem.data), &problem.data),
			    0.7 * squared_error(zero, &problem.data));
}

START_TEST(light_rows_count_for_little)
{
	const struct problem problem = pose(TASK_REAL, USUAL_ROWS, 2, hill);

	/* Every point twice: once as it is, and once wrong and light. Unweighted, the two would cancel. */
	for (size_t row = 1; row < USUAL_ROWS; row += 2) {
		memcpy(problem.x + 2 * row, problem.x + 2 * (row - 1), 2 * sizeof(double));
		problem.y[row] = -problem.y[row - 1];
		problem.weight[row] = 0.001;
	}
	ck_assert_double_lt(error_on_hill(SUBJECT, fit_plainly(SUBJECT, &problem.data), &problem.data), 0.3);
}

static void add_share(void *context, double share)
{
	*(double *)context += share;
}

START_TEST(threads_change_nothing_and_progress_adds_up)
{
	const struct problem problem = pose(TASK_REAL, 60, 3, hill);
	double done = 0;
	const struct fit alone = fit_as(
		SUBJECT,
		(struct fit_request){ .data = &problem.data, .threads = 1, .progress = { add_share, &done, 1 } });
	const struct fit shared = fit_as(SUBJECT, (struct fit_request){ .data = &problem.data, .threads = 3 });

	ck_assert_uint_eq(alone.parameters.count, shared.parameters.count);
	ck_assert(same_numbers(alone.parameters.items, shared.parameters.items, alone.parameters.count));
	ck_assert(same_numbers(alone.held_out_mean, shared.held_out_mean, problem.data.rows));
	ck_assert_double_eq_tol(done, 1, 1e-6);
}

START_TEST(a_bar_that_it_clears_changes_nothing_and_one_out_of_reach_leaves_it_sound)
{
	const struct problem problem = pose(TASK_REAL, 60, 3, hill);
	double done = 0;
	struct fit_request request = { .data = &problem.data, .bar = 1, .seed = 1, .threads = 1 };
	const struct fit plain = fit_plainly(SUBJECT, &problem.data), cleared = fit_as(SUBJECT, request);

	ck_assert(same_numbers(plain.parameters.items, cleared.parameters.items, plain.parameters.count));
	request.bar = 1e-100;
	request.progress = (struct progress){ add_share, &done, 1 };

	const struct fit given_up = fit_as(SUBJECT, request);

	assert_sound(predict(SUBJECT, given_up, &problem.data), problem.data.rows);
	ck_assert_double_eq_tol(done, 1, 1e-6);
	if (subjects[SUBJECT].learner == &nets_learner)
		ck_assert_double_gt(held_out_error(given_up, &problem.data), held_out_error(plain, &problem.data));
}

START_TEST(a_point_is_predicted_alike_alone_and_among_others)
{
	const struct learner *learner = subjects[SUBJECT].learner;
	const struct problem problem = pose(TASK_REAL, 30, 2, hill), fresh = pose(TASK_REAL, 1100, 2, hill);
	const void *state = learner->open(test_arena, fit_plainly(SUBJECT, &problem.data).parameters, 2);
	const struct prediction together = predict_from(SUBJECT, state, &fresh.data);

	for (size_t row = 0; row < fresh.data.rows; row += 7) {
		double alone;

		learner->predict(state, (struct points){ fresh.x + 2 * row, 1 }, &alone, NULL, test_arena);
		ck_assert_double_eq_tol(alone, together.mean[row], 1e-12);
	}
}

START_TEST(copes_with_the_least_data)
{
	const struct problem far = pose(TASK_REAL, 8, 2, hill);

	far.x[0] = 1e30;
	far.x[3] = -1e30;
	for (enum task task = TASK_REAL; task <= TASK_BINARY; task++) {
		const struct problem two = pose(task, 2, 2, hill), repeated = pose(task, 6, 2, hill);
		const struct problem flat = pose(task, 6, 2, hill);

		memset(repeated.x, 0, 12 * sizeof(double));
		for (size_t row = 0; row < flat.data.rows; row++)
			flat.y[row] = task == TASK_REAL ? 0 : -1;
		assert_sound(predict(SUBJECT, fit_plainly(SUBJECT, &two.data), &far.data), far.data.rows);
		assert_sound(predict(SUBJECT, fit_plainly(SUBJECT, &repeated.data), &far.data), far.data.rows);
		assert_sound(predict(SUBJECT, fit_plainly(SUBJECT, &flat.data), &far.data), far.data.rows);
	}
}

START_TEST(learns_from_a_large_table)
{
	const struct problem problem = pose(TASK_REAL, subjects[SUBJECT].large_rows, 2, hill);
	const struct fit fit =
		fit_as(SUBJECT, (struct fit_request){ .data = &problem.data, .effort = 0.15, .threads = 1 });

	ck_assert_double_lt(error_on_hill(SUBJECT, fit, &problem.data), 0.005);
	ck_assert_double_lt(held_out_error(fit, &problem.data), 0.005);
}

START_TEST(damaged_parameters_are_refused_or_harmless)
{
	const double damage[] = { NAN, INFINITY, -1, 0, 0.5, 1, 2, 3, 1e6, 1e300 };
	const struct learner *learner = subjects[SUBJECT].learner;
	const struct problem problem = pose(TASK_REAL, 8, 2, hill);
	const struct numbers whole = fit_plainly(SUBJECT, &problem.data).parameters;

	ck_assert_ptr_null(learner->open(test_arena, (struct numbers){ whole.items, 0 }, 2));
	ck_assert_ptr_null(learner->open(test_arena, (struct numbers){ whole.items, whole.count - 1 }, 2));
	for (size_t attempt = 0; attempt < 400; attempt++) {
		const struct arena_mark mark = arena_mark(test_arena);
		double *items = arena_copy(test_arena, whole.items, whole.count, sizeof(double));
		/* The first few say how the rest are laid out. */
		const size_t among = attempt < 200 ? size_min(8, whole.count) : whole.count;

		items[random_below(&test_random, among)] = damage[attempt % COUNT_OF(damage)];

		const void *state = learner->open(test_arena, (struct numbers){ items, whole.count }, 2);

		if (state)
			predict_from(SUBJECT, state, &problem.data);
		arena_rewind(test_arena, mark);
	}
}

void add_tests(TCase *tests)
{
	const TTest *const properties[] = {
		learns_a_value_among_idle_features,
		learns_a_class,
		gives_chances_on_the_probit_scale,
		held_out_rows_are_not_seen,
		light_rows_count_for_little,
		threads_change_nothing_and_progress_adds_up,
		a_bar_that_it_clears_changes_nothing_and_one_out_of_reach_leaves_it_sound,
		a_point_is_predicted_alike_alone_and_among_others,
		copes_with_the_least_data,
		learns_from_a_large_table,
		damaged_parameters_are_refused_or_harmless,
	};

	openblas_set_num_threads(1);
	for (size_t i = 0; i < COUNT_OF(properties); i++)
		tcase_add_loop_test(tests, properties[i], 0, COUNT_OF(subjects));
}
