#include "learn/evidence.h"

#include "learn/priors.h"
#include "learn/probit.h"
#include "math/bend.h"
#include "math/linear.h"

#include <string.h>

/* Noise this small beside the amplitude keeps the covariance invertible. */
static const double JITTER = 1e-13;

struct evidence_work {
	struct prior *priors;
	struct columns raw, motion;
	double *inverse, *traces, *pull, *spare_target, *values;
	bool gradients;
};

/* Where each kind of setting stands. */
struct layout {
	size_t lengths, bends, shares, solos, amplitude, noise, target_bend, count;
};

static struct layout layout_of(const struct evidence *evidence)
{
	const size_t features = evidence->data.features, blocks = evidence->kernel.blocks,
		     last = 2 * (features + blocks);

	return (struct layout){ 0, features, 2 * features, 2 * features + blocks, last, last + 1, last + 2, last + 3 };
}

static bool has_interactions(const struct evidence *evidence)
{
	return evidence->form.variant != GP_MATERN;
}

static bool shares_input(const struct dataset *data, size_t a, size_t b)
{
	return data->input && a < data->features && b < data->features && data->input[a] == data->input[b];
}

static void divide_into_blocks(struct arena *arena, struct evidence *evidence)
{
	const struct dataset *data = &evidence->data;
	size_t *ends = ARENA_NEW(arena, size_t, data->features), blocks = 0;

	for (size_t j = 1; j <= data->features; j++)
		if (j == data->features || (has_interactions(evidence) && !shares_input(data, j - 1, j)))
			ends[blocks++] = j;
	evidence->share = arena_doubles(arena, blocks);
	evidence->solo = arena_doubles(arena, blocks);
	evidence->kernel =
		(struct kernel){ gp_shape(evidence->form.variant), blocks, ends, evidence->share, evidence->solo, 1 };
}

/* A setting that is not learned keeps a prior of all zeros. */
static void set_priors(struct evidence *evidence, struct prior *priors)
{
	const struct dataset *data = &evidence->data;
	const struct layout at = layout_of(evidence);
	const struct gp_priors chosen = gp_priors(evidence->form.variant, data->task, dataset_inputs(data));

	for (size_t j = 0; j < data->features; j++) {
		const bool one_hot = shares_input(data, j, j - 1) || shares_input(data, j, j + 1);

		priors[at.lengths + j] = one_hot ? chosen.level_length : chosen.length;
		if (evidence->form.bend_features && !one_hot)
			priors[at.bends + j] = chosen.feature_bend;
	}
	for (size_t b = 0; has_interactions(evidence) && b < evidence->kernel.blocks; b++) {
		priors[at.shares + b] = chosen.share;
		priors[at.solos + b] = chosen.solo;
	}
	priors[at.amplitude] = chosen.amplitude;
	if (data->task == TASK_REAL)
		priors[at.noise] = chosen.noise;
	if (evidence->form.bend_target)
		priors[at.target_bend] = chosen.target_bend;
}

static struct columns columns_create(struct arena *arena, const struct dataset *data)
{
	const size_t stride = kernel_padded(data->rows);

	return (struct columns){ ARENA_NEW(arena, double, (data->features * stride)), stride };
}

static struct evidence_work *work_create(struct arena *arena, struct evidence *evidence, bool gradients)
{
	const struct dataset *data = &evidence->data;
	struct evidence_work *work = ARENA_NEW(arena, struct evidence_work, 1);
	size_t trace_size = kernel_trace_size(&evidence->kernel, data->rows);

	for (size_t i = 0; gradients && i < data->rows; i++)
		trace_size += kernel_trace_size(&evidence->kernel, i);
	*work = (struct evidence_work){
		.priors = ARENA_NEW(arena, struct prior, evidence->count),
		.raw = columns_create(arena, data),
		.motion = columns_create(arena, data),
		.inverse = ARENA_NEW(arena, double, (data->rows * data->rows)),
		.traces = arena_doubles(arena, trace_size),
		.pull = arena_doubles(arena, kernel_padded(data->rows)),
		.spare_target = arena_doubles(arena, data->rows),
		.values = arena_doubles(arena, evidence->count),
		.gradients = gradients,
	};
	for (size_t i = 0; i < data->rows; i++)
		for (size_t j = 0; j < data->features; j++)
			work->raw.at[j * work->raw.stride + i] = data->x[i * data->features + j];
	set_priors(evidence, work->priors);
	return work;
}

struct evidence *evidence_create(struct arena *arena, const struct dataset *data, struct gp_form form, bool gradients)
{
	struct evidence *evidence = ARENA_NEW(arena, struct evidence, 1);

	*evidence = (struct evidence){
		.form = form,
		.data = *data,
		.rate = arena_doubles(arena, data->features),
		.bends.features = arena_doubles(arena, data->features),
		.points = columns_create(arena, data),
		.target = arena_copy(arena, data->y, data->rows, sizeof(double)),
		.row_noise = arena_doubles(arena, data->rows),
		.coefficients = arena_doubles(arena, data->rows),
		.precision = arena_doubles(arena, data->rows),
	};
	divide_into_blocks(arena, evidence);
	evidence->count = layout_of(evidence).count;
	evidence->work = work_create(arena, evidence, gradients);
	evidence->start = arena_doubles(arena, evidence->count);
	evidence->low = arena_doubles(arena, evidence->count);
	evidence->high = arena_doubles(arena, evidence->count);
	for (size_t s = 0; s < evidence->count; s++) {
		evidence->start[s] = evidence->work->priors[s].start;
		evidence->low[s] = evidence->work->priors[s].low;
		evidence->high[s] = evidence->work->priors[s].high;
	}
	for (size_t i = 0; data->task == TASK_BINARY && i < data->rows; i++) {
		const struct stand_in first = probit_stand_in(data->y[i], 0, 3);

		evidence->target[i] = first.target;
		evidence->row_noise[i] = first.noise / data->weight[i];
	}
	return evidence;
}

static void place_points(struct evidence *evidence)
{
	const struct evidence_work *work = evidence->work;
	const size_t rows = evidence->data.rows, stride = work->raw.stride;

	for (size_t j = 0; j < evidence->data.features; j++) {
		double *at = evidence->points.at + j * stride, *motion = work->motion.at + j * stride;

		if (evidence->form.bend_features)
			bend_values(evidence->bends.features[j], work->raw.at + j * stride, stride, at, motion);
		else
			memcpy(at, work->raw.at + j * stride, rows * sizeof(*at));
		for (size_t i = 0; i < rows; i++)
			at[i] *= evidence->rate[j];
	}
}

/* Returns the logarithm of the Jacobian of the target's bend. */
static double take_settings(struct evidence *evidence, const double *settings)
{
	const struct dataset *data = &evidence->data;
	const struct layout at = layout_of(evidence);
	double *values = evidence->work->values, log_jacobian = 0;

	for (size_t s = 0; s < at.count; s++)
		values[s] = evidence->work->priors[s].mean + evidence->work->priors[s].spread * settings[s];
	for (size_t j = 0; j < data->features; j++) {
		evidence->rate[j] = exp(-values[at.lengths + j]);
		evidence->bends.features[j] = values[at.bends + j];
	}
	for (size_t b = 0; b < evidence->kernel.blocks; b++)
		evidence->share[b] = has_interactions(evidence) ? 1 / (1 + exp(-values[at.shares + b])) : 1;
	for (size_t b = 0; b < evidence->kernel.blocks; b++)
		evidence->solo[b] = has_interactions(evidence) ? exp(2 * values[at.solos + b]) : 0;
	evidence->kernel.amplitude = exp(2 * values[at.amplitude]);
	evidence->noise = exp(2 * values[at.noise]);
	evidence->bends.target = values[at.target_bend];
	for (size_t i = 0; data->task == TASK_REAL && i < data->rows; i++)
		evidence->row_noise[i] =
			evidence->noise / data->weight[i] + JITTER * (kernel_peak(&evidence->kernel) + 1);
	if (evidence->form.bend_target)
		scaled_bend_fit(evidence->bends.target, data->y, data->rows, evidence->target, &log_jacobian);
	place_points(evidence);
	return log_jacobian;
}

static void fill_covariance(struct evidence *evidence, double *covariance)
{
	const size_t rows = evidence->data.rows;
	double *trace = evidence->work->traces;

	for (size_t i = 0; i < rows; i++) {
		kernel_row(&evidence->kernel, evidence->points, i, evidence->points, i, trace);
		for (size_t k = 0; k < i; k++)
			covariance[i * rows + k] = trace[k] + MEAN_VARIANCE;
		covariance[i * rows + i] = kernel_peak(&evidence->kernel) + MEAN_VARIANCE + evidence->row_noise[i];
		if (evidence->work->gradients)
			trace += kernel_trace_size(&evidence->kernel, i);
	}
}

double evidence_solve(struct evidence *evidence, const double *settings)
{
	const size_t rows = evidence->data.rows;
	double *lower = evidence->work->inverse;
	double value = -take_settings(evidence, settings);

	for (size_t s = 0; s < evidence->count; s++)
		value += prior_penalty(settings[s]);
	fill_covariance(evidence, lower);
	if (!cholesky_factor(lower, rows))
		return INFINITY;
	memcpy(evidence->coefficients, evidence->target, rows * sizeof(double));
	cholesky_solve(lower, rows, evidence->coefficients);
	for (size_t i = 0; i < rows; i++)
		value += evidence->target[i] * evidence->coefficients[i] / 2 + log(lower[i * rows + i]);
	triangle_invert(lower, rows);
	matrix_squares((struct matrix){ lower, rows, rows }, TRANSPOSED, evidence->precision);
	return value;
}

/* The target's bend acts only through the targets, so a difference is cheap. */
static double target_bend_gradient(const struct evidence *evidence)
{
	const struct dataset *data = &evidence->data;
	const double step = 2e-3;
	double *bent = evidence->work->spare_target, change = 0, log_jacobian;

	for (int side = -1; side <= 1; side += 2) {
		scaled_bend_fit(evidence->bends.target + side * step, data->y, data->rows, bent, &log_jacobian);
		change += side * (vector_dot(evidence->coefficients, bent, data->rows) - log_jacobian);
	}
	return change / (2 * step);
}

/* Half the sum of (inverse - coefficients coefficients') times the covariance's derivative. */
static void add_covariance_gradient(struct evidence *evidence, double *gradient)
{
	const struct dataset *data = &evidence->data;
	const struct layout at = layout_of(evidence);
	const struct kernel_gradient parts = { gradient + at.amplitude, gradient + at.shares, gradient + at.solos,
					       gradient + at.lengths, gradient + at.bends };
	const double *coefficients = evidence->coefficients;
	double *trace = evidence->work->traces, *pull = evidence->work->pull, by_peak = 0;

	triangle_square(evidence->work->inverse, data->rows);
	memset(pull, 0, kernel_padded(data->rows) * sizeof(*pull));
	for (size_t i = 0; i < data->rows; i++) {
		const double *inverse = evidence->work->inverse + i * data->rows, coefficient = coefficients[i];
		const double own = inverse[i] - coefficient * coefficient;

#pragma omp simd
		for (size_t k = 0; k < i; k++)
			pull[k] = inverse[k] - coefficient * coefficients[k];
		by_peak += own / 2 * (1 + JITTER);
		gradient[at.noise] += own * evidence->noise / data->weight[i];
		kernel_row_gradient(&evidence->kernel, evidence->points, evidence->work->motion, i, pull, trace, parts);
		trace += kernel_trace_size(&evidence->kernel, i);
	}
	for (size_t j = 0; j < data->features; j++) {
		parts.scale[j] = -parts.scale[j];
		parts.motion[j] *= evidence->rate[j];
	}
	for (size_t b = 0; b < evidence->kernel.blocks; b++) {
		parts.share[b] *= evidence->share[b] * (1 - evidence->share[b]);
		parts.solo[b] = 2 * evidence->solo[b] * (parts.solo[b] + by_peak);
	}
	*parts.amplitude = 2 * (*parts.amplitude + by_peak * evidence->kernel.amplitude);
}

double evidence_objective(void *context, const double *settings, double *gradient)
{
	struct evidence *evidence = context;
	const double value = evidence_solve(evidence, settings);

	if (!isfinite(value))
		return INFINITY;
	memset(gradient, 0, evidence->count * sizeof(*gradient));
	add_covariance_gradient(evidence, gradient);
	if (evidence->form.bend_target)
		gradient[layout_of(evidence).target_bend] = target_bend_gradient(evidence);
	for (size_t s = 0; s < evidence->count; s++)
		gradient[s] = gradient[s] * evidence->work->priors[s].spread + prior_slope(settings[s]);
	return value;
}

void evidence_leave_out(const struct evidence *evidence, size_t row, double *mean, double *variance)
{
	*mean = evidence->target[row] - evidence->coefficients[row] / evidence->precision[row];
	*variance = fmax(1 / evidence->precision[row] - evidence->row_noise[row], 0);
}

void evidence_propagate(struct evidence *evidence)
{
	const double damping = 0.3; /* all stand-ins move at once, and would overshoot together */

	for (size_t i = 0; i < evidence->data.rows; i++) {
		double mean, variance;

		evidence_leave_out(evidence, i, &mean, &variance);

		const struct stand_in next = probit_stand_in(evidence->data.y[i], mean, variance);
		const double old = damping / evidence->row_noise[i];
		const double new = (1 - damping) * evidence->data.weight[i] / next.noise;

		evidence->target[i] = (old * evidence->target[i] + new *next.target) / (old + new);
		evidence->row_noise[i] = fmin(1 / (old + new), 1e7);
	}
}
