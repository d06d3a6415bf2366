#include "learn/newton.h"

#include "base/random.h"
#include "learn/probit.h"
#include "math/ridge.h"

#include <string.h>

enum {
	WARM_UP_STEPS = 10, /* the evidence means nothing until the net roughly fits */
	STEPS_PER_PRIOR = 5,
	STEPS_OF_GRACE = 20, /* before a net may give up */
	STEPS_OF_HOPE = 40   /* for which its latest pace is trusted to last */
};

/* The first prior variances of a unit's summed input, by layer. A probit must swing far for a class to be certain. */
static const struct {
	double first, middle, last;
} VARIANCES[] = { [TASK_REAL] = { 3, 2, 2 }, [TASK_BINARY] = { 6, 2, 20 } };

/* Each prior is drawn by this much towards its first variance, so that no group dies for good. */
static const double PRIOR_PULL = 0.3;

/* The noise moves by at most a factor of PACE at once, so that the net finds the broad shape before the detail. */
static const double FIRST_NOISE = 0.01, LEAST_NOISE = 1e-10, PACE = 6;

/* Levenberg and Marquardt's damping falls after a good step and rises after a bad one. */
static const double FIRST_DAMPING = 10, LEAST_DAMPING = 0.01, MOST_DAMPING = 1e9, EASING = 2.5, STIFFENING = 4;

/* A run of weights that share a prior. */
struct group {
	size_t end;
	double first_variance, variance;
};

struct training {
	const struct net *net;
	const struct dataset *data;
	struct trained_net result;
	size_t weight_count, group_count;
	struct group *groups;
	struct net_pass pass;
	struct ridge ridge;
	double *output, *target; /* for classes, the targets stand in for the labels */
	double *residual, *move, *moved, *fixed, *slack;
	double damping, loss, held_out_loss;
	bool linearised;
	struct arena *scratch;
};

static void add_group(struct training *training, size_t size, double variance)
{
	training->weight_count += size;
	training->groups[training->group_count++] = (struct group){ training->weight_count, variance, variance };
}

static void divide_into_groups(struct arena *arena, struct training *training)
{
	const struct net *net = training->net;
	const struct dataset *data = training->data;
	const double first = VARIANCES[data->task].first / (double)dataset_inputs(data);

	training->groups = ARENA_NEW(arena, struct group, data->features + 2 * net->layers);
	for (size_t j = 0, run = 1; j < data->features; j++, run++) {
		if (data->input && j + 1 < data->features && data->input[j + 1] == data->input[j])
			continue;
		add_group(training, run * net->width[1], first / (double)run);
		run = 0;
	}
	add_group(training, net->width[1], 1);
	for (size_t l = 1; l < net->layers; l++) {
		const double variance = l + 1 < net->layers ? VARIANCES[data->task].middle : VARIANCES[data->task].last;

		add_group(training, net->width[l] * net->width[l + 1], variance / (double)net->width[l]);
		add_group(training, net->width[l + 1], 1);
	}
}

static void spread_priors(struct training *training)
{
	for (size_t g = 0, w = 0; g < training->group_count; g++)
		for (; w < training->groups[g].end; w++)
			training->result.prior_spread[w] = sqrt(training->groups[g].variance);
}

static double loss_at(const struct training *training, const double *weights, const double *output)
{
	const struct dataset *data = training->data;
	double misfit = 0, penalty = 0;

	for (size_t i = 0; i < data->rows; i++)
		misfit += data->weight[i] * (data->task == TASK_BINARY
						     ? 2 * probit_loss(data->y[i], output[i])
						     : (data->y[i] - output[i]) * (data->y[i] - output[i]));
	for (size_t w = 0; w < training->weight_count; w++) {
		const double standard = weights[w] / training->result.prior_spread[w];

		penalty += standard * standard;
	}
	return misfit / training->result.noise + penalty;
}

/* The net as a linear model about its weights, in units where both the prior and the noise are 1. */
static void linearise(struct training *training)
{
	const struct dataset *data = training->data;
	struct trained_net *result = &training->result;

	if (training->linearised)
		return;
	memcpy(training->output, net_forward(training->net, result->weights, &training->pass),
	       data->rows * sizeof(double));
	for (size_t i = 0; i < data->rows; i++) {
		const struct stand_in row = data->task == TASK_BINARY
						    ? probit_stand_in(data->y[i], training->output[i], 0)
						    : (struct stand_in){ data->y[i], result->noise };

		training->target[i] = row.target;
		result->row_scale[i] = sqrt(data->weight[i] / row.noise);
	}
	net_slopes(training->net, result->weights, &training->pass, result->prior_spread, result->row_scale,
		   training->ridge.slopes.at);
	ridge_prepare(&training->ridge);
	training->loss = loss_at(training, result->weights, training->output);
	training->linearised = true;
}

/* Starts the move at this share of the way to zero, and sets the residuals that the linear model then leaves. */
static void start_move(struct training *training, double shrinkage)
{
	const struct trained_net *result = &training->result;

	for (size_t w = 0; w < training->weight_count; w++)
		training->move[w] = -shrinkage * result->weights[w] / result->prior_spread[w];
	for (size_t i = 0; i < training->data->rows; i++)
		training->residual[i] = (training->target[i] - training->output[i]) * result->row_scale[i];
	matrix_apply(training->ridge.slopes, TRANSPOSED, training->move, -1, 1, training->residual);
}

static const double *try_move(struct training *training)
{
	const struct trained_net *result = &training->result;

	for (size_t w = 0; w < training->weight_count; w++)
		training->moved[w] = result->weights[w] + training->move[w] * result->prior_spread[w];
	return net_forward(training->net, training->moved, &training->pass);
}

/* A second solve takes back what the net's curvature added to the move, which allows far longer steps. */
static void undo_curvature(struct training *training)
{
	const double *output = try_move(training);

	for (size_t i = 0; i < training->data->rows; i++)
		training->residual[i] = (output[i] - training->output[i]) * training->result.row_scale[i];
	matrix_apply(training->ridge.slopes, TRANSPOSED, training->move, -1, 1, training->residual);
	ridge_solve(&training->ridge, training->residual, -1, training->move);
}

static void take_step(struct training *training)
{
	double loss = INFINITY;

	linearise(training);
	if (ridge_factor(&training->ridge, 1 + training->damping)) {
		start_move(training, 1 / (1 + training->damping));
		ridge_solve(&training->ridge, training->residual, 1, training->move);
		undo_curvature(training);
		loss = loss_at(training, training->moved, try_move(training));
	}
	if (loss < training->loss) {
		memcpy(training->result.weights, training->moved, training->weight_count * sizeof(double));
		training->damping = fmax(training->damping / EASING, LEAST_DAMPING);
		training->linearised = false;
	} else {
		training->damping = fmin(training->damping * STIFFENING, MOST_DAMPING);
	}
}

static void update_noise(struct training *training)
{
	const struct dataset *data = training->data;
	const double noise = training->result.noise;
	double squares = 0;

	for (size_t i = 0; i < data->rows; i++)
		squares += data->weight[i] * (data->y[i] - training->output[i]) * (data->y[i] - training->output[i]);

	const double estimate = squares / fmax((double)data->rows - training->result.fixed, 1e-3);

	training->result.noise = clamp(estimate, fmax(noise / PACE, LEAST_NOISE), fmin(noise * PACE, 1));
}

/* MacKay's updates, taken half way. */
static void update_priors(struct training *training)
{
	for (size_t g = 0, w = 0; g < training->group_count; g++) {
		struct group *group = &training->groups[g];
		double squares = PRIOR_PULL * group->first_variance, fixed = 0;

		for (; w < group->end; w++) {
			squares += training->result.weights[w] * training->result.weights[w];
			fixed += training->fixed[w];
		}
		group->variance = sqrt(group->variance * squares / (fixed + 1));
	}
	if (training->data->task == TASK_REAL)
		update_noise(training);
	spread_priors(training);
	training->linearised = false;
}

/* Also finds how far the data fix each weight. False if the posterior is singular. */
static bool leave_each_out(struct training *training, struct fit *fit)
{
	const struct matrix slopes = training->ridge.slopes;
	const double *scale = training->result.row_scale;

	linearise(training);
	if (!ridge_factor(&training->ridge, 1))
		return false;
	/* The residuals at the linear model's own optimum, which training may not quite have reached. */
	start_move(training, 1);
	if (training->ridge.by_rows) {
		cholesky_solve(training->ridge.factor, slopes.columns, training->residual);
	} else {
		memset(training->move, 0, slopes.rows * sizeof(double));
		ridge_solve(&training->ridge, training->residual, 1, training->move);
		matrix_apply(slopes, TRANSPOSED, training->move, -1, 1, training->residual);
	}
	ridge_influence(&training->ridge, training->fixed, training->slack, training->scratch);
	for (size_t i = 0; i < size_min(slopes.columns, HELD_OUT_ROWS); i++) {
		fit->held_out_mean[i] = training->target[i] - training->residual[i] / training->slack[i] / scale[i];
		fit->held_out_variance[i] = fmax(1 / training->slack[i] - 1, 0) / (scale[i] * scale[i]);
	}
	training->result.fixed = 0;
	for (size_t w = 0; w < slopes.rows; w++)
		training->result.fixed += training->fixed[w];

	const double share = training->result.fixed / (double)slopes.columns;

	/* The row that is left out has shaped the net's own features, the more so the more weights each row fixes. */
	fit->optimism = share * (1 + 2 * share);
	return true;
}

/* Whether the held-out loss would miss the bar even if it kept falling as it has since the last call. */
static bool is_hopeless(struct training *training, const struct fit *fit, double bar, size_t steps_left)
{
	const struct dataset *data = training->data;
	const size_t rows = size_min(data->rows, HELD_OUT_ROWS);
	const double before = training->held_out_loss;
	double errors = 0;

	for (size_t i = 0; i < rows; i++)
		errors += fabs(data->y[i] - fit->held_out_mean[i]) * sqrt(data->weight[i]);
	training->held_out_loss = held_out_loss(errors / (double)rows, fit->optimism);

	const double pace = fmin(training->held_out_loss / before, 1);

	return training->held_out_loss * pow(pace, (double)size_min(steps_left, STEPS_OF_HOPE) / STEPS_PER_PRIOR) > bar;
}

struct trained_net newton_train(struct arena *arena, const struct net *net, const struct fit_request *request,
				size_t steps, struct fit *fit)
{
	const struct dataset *data = request->data;
	const size_t weights = net_weight_count(net), rows = data->rows;
	struct random random = random_stream(request->seed, 0);
	struct training training = {
		.net = net,
		.data = data,
		.result = { arena_doubles(arena, weights), arena_doubles(arena, weights), arena_doubles(arena, rows),
			    .noise = data->task == TASK_BINARY ? 1 : FIRST_NOISE },
		.pass = net_pass_create(arena, net, (struct points){ data->x, rows }),
		.ridge = ridge_create(arena, weights, rows),
		.output = arena_doubles(arena, rows),
		.target = arena_doubles(arena, rows),
		.residual = arena_doubles(arena, rows),
		.slack = arena_doubles(arena, rows),
		.move = arena_doubles(arena, weights),
		.moved = arena_doubles(arena, weights),
		.fixed = arena_doubles(arena, weights),
		.damping = FIRST_DAMPING,
		.held_out_loss = INFINITY,
		.scratch = arena,
	};

	divide_into_groups(arena, &training);
	spread_priors(&training);
	for (size_t w = 0; w < weights; w++)
		training.result.weights[w] = random_normal(&random) * training.result.prior_spread[w];
	for (size_t step = 0; step < steps; step++) {
		if (step >= WARM_UP_STEPS && step % STEPS_PER_PRIOR == 0 && leave_each_out(&training, fit)) {
			if (request->bar > 0 && is_hopeless(&training, fit, request->bar, steps - step) &&
			    step >= STEPS_OF_GRACE) {
				progress_advance(request->progress, 1 - (double)step / (double)steps);
				return training.result;
			}
			update_priors(&training);
		}
		take_step(&training);
		progress_advance(request->progress, 1 / (double)steps);
	}
	leave_each_out(&training, fit);
	return training.result;
}
