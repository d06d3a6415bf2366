#include "learn/evidence.h"

#include "learn/probit.h"
#include "math/bend.h"
#include "math/linear.h"

#include <string.h>

/* A normal prior on a setting, where the search starts, and its bounds; the last three in standard units. */
struct prior {
	double mean, spread, start, low, high;
};

/* Noise this small beside the amplitude keeps the covariance invertible. */
#define JITTER TUNE(JIT, 1e-13)

/* Priors are Student's t with this many degrees, so that clear data can switch an input off altogether. */
#define PRIOR_DEGREES TUNE(NU, 3)

struct evidence_work {
	struct prior *priors;
	struct columns raw, motion;
	double *inverse, *traces, *pull, *spare_target, *values;
	bool gradients;
};

/* Where each kind of setting stands. */
struct layout {
	size_t lengths, bends, shares, amplitude, noise, target_bend, count;
};

static struct layout layout_of(const struct evidence *evidence)
{
	const size_t features = evidence->data.features, last = 2 * features + evidence->kernel.blocks;

	return (struct layout){ 0, features, 2 * features, last, last + 1, last + 2, last + 3 };
}

enum shape gp_shape(enum gp_variant variant)
{
	return variant == GP_MATERN ? SHAPE_MATERN_5_2 : variant == GP_ROUGH ? SHAPE_MATERN_3_2 : SHAPE_GAUSSIAN;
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
	evidence->kernel = (struct kernel){ gp_shape(evidence->form.variant), blocks, ends, evidence->share, 1 };
}

static void set_priors(struct evidence *evidence, struct prior *priors)
{
	const struct dataset *data = &evidence->data;
	const struct layout at = layout_of(evidence);
	const double inputs = (double)(data->input ? data->input[data->features - 1] + 1 : data->features);
	const bool binary = data->task == TASK_BINARY;

	for (size_t j = 0; j < data->features; j++) {
		const bool one_hot = shares_input(data, j, j - 1) || shares_input(data, j, j + 1);

		/* Distances grow with the root of the dimension, and so should lengths. */
		priors[at.lengths + j] =
			has_interactions(evidence)
				? (struct prior){ log(one_hot ? TUNE(OHL, 1) : TUNE(IL, 0.4)),
						  one_hot ? TUNE(OHS, 0.7) : TUNE(IS, 1), TUNE(I0, 0), -3.5,
						  TUNE(IH, 7) }
				: (struct prior){ log(TUNE(ML, 0.35) * sqrt(inputs) * (one_hot ? 2 : 1)),
						  one_hot ? TUNE(OHS, 0.7) : TUNE(MS, 1.7), TUNE(M0, 0.2), -3, 7 };
		if (evidence->form.bend_features && !one_hot)
			priors[at.bends + j] = (struct prior){ 0, TUNE(BS, 1), 0, -6, 6 };
	}
	for (size_t b = 0; has_interactions(evidence) && b < evidence->kernel.blocks; b++)
		priors[at.shares + b] = (struct prior){ TUNE(SM, -0.5) - log(fmax(inputs / 10, 1)), TUNE(SS, 2.5),
							TUNE(SH0, -0.3), -10, 3.5 };
	priors[at.amplitude] = binary ? (struct prior){ TUNE(BA, 2), TUNE(BAS, 1), 0, -3, 3 }
				      : (struct prior){ 0, TUNE(AS, 2.5), TUNE(A0, 0), -2, TUNE(AH, 3) };
	if (!binary)
		priors[at.noise] = (struct prior){ -6, 3, TUNE(N0, 1.4), TUNE(NL, -2), 2.3 };
	if (evidence->form.bend_target)
		priors[at.target_bend] = (struct prior){ 0, TUNE(TS, 1), 0, -4, 4 };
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
	evidence->kernel.amplitude = exp(2 * values[at.amplitude]);
	evidence->noise = exp(2 * values[at.noise]);
	evidence->bends.target = values[at.target_bend];
	for (size_t i = 0; data->task == TASK_REAL && i < data->rows; i++)
		evidence->row_noise[i] = evidence->noise / data->weight[i] + JITTER * (evidence->kernel.amplitude + 1);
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
		covariance[i * rows + i] = evidence->kernel.amplitude + MEAN_VARIANCE + evidence->row_noise[i];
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
		value += (PRIOR_DEGREES + 1) / 2 * log1p(settings[s] * settings[s] / PRIOR_DEGREES);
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
	const struct kernel_gradient parts = { gradient + at.shares, gradient + at.lengths, gradient + at.bends };
	const double *coefficients = evidence->coefficients;
	double *trace = evidence->work->traces, *pull = evidence->work->pull;

	triangle_square(evidence->work->inverse, data->rows);
	memset(pull, 0, kernel_padded(data->rows) * sizeof(*pull));
	for (size_t i = 0; i < data->rows; i++) {
		const double *inverse = evidence->work->inverse + i * data->rows, coefficient = coefficients[i];
		const double own = inverse[i] - coefficient * coefficient;
		double pulls = 0;

#pragma omp simd reduction(+ : pulls)
		for (size_t k = 0; k < i; k++) {
			pull[k] = (inverse[k] - coefficient * coefficients[k]) * trace[k];
			pulls += pull[k];
		}
		gradient[at.amplitude] += 2 * pulls + own * evidence->kernel.amplitude * (1 + JITTER);
		gradient[at.noise] += own * evidence->noise / data->weight[i];
		kernel_row_gradient(&evidence->kernel, evidence->points, evidence->work->motion, i, pull, trace, parts);
		trace += kernel_trace_size(&evidence->kernel, i);
	}
	for (size_t j = 0; j < data->features; j++) {
		parts.scale[j] = -parts.scale[j];
		parts.motion[j] *= evidence->rate[j];
	}
	for (size_t b = 0; b < evidence->kernel.blocks; b++)
		parts.share[b] *= evidence->share[b] * (1 - evidence->share[b]);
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
		gradient[s] = gradient[s] * evidence->work->priors[s].spread +
			      (PRIOR_DEGREES + 1) * settings[s] / (PRIOR_DEGREES + settings[s] * settings[s]);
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
