/* From trials to a model: one response for each thing to be learned, fitted side by side. */
#include "model/anatomy.h"

#include "base/hash.h"
#include "base/parallel.h"
#include "base/random.h"
#include "math/linear.h"
#include "space/encode.h"

#include <math.h>
#include <stdlib.h>

/* A trial that cost nothing counts as this share of the mean cost, so that its logarithm exists. */
static const double LEAST_COST_SHARE = 0.01;

enum {
	ENCODED_AT_ONCE = 8192,
	MANY_ROWS = 2000 /* then responses take long, and unevenly so: each may use all the threads */
};

struct job {
	struct model *model;
	const struct trials *trials;
	const struct fit_settings *settings;
	size_t *order; /* the trials that count, shuffled */
	double *x;
	struct dataset data;
	struct arena **arenas;
};

static double value_of(const struct job *job, size_t row, size_t variable)
{
	return job->trials->values[job->order[row] * job->trials->space->count + variable];
}

static const size_t *inputs_of_features(struct arena *arena, const struct model *model)
{
	size_t *input = ARENA_NEW(arena, size_t, model->features);

	for (size_t v = 0, j = 0; v < model->space->input_count; v++)
		for (size_t k = 0; k < encode_variable_width(&model->space->variables[v]); k++)
			input[j++] = v;
	return input;
}

static void encode_rows(void *context, size_t index, size_t worker)
{
	const struct job *job = context;
	const struct space *space = job->trials->space;

	(void)worker;
	for (size_t i = index * ENCODED_AT_ONCE; i < size_min((index + 1) * ENCODED_AT_ONCE, job->data.rows); i++)
		encode_point(space, job->trials->values + job->order[i] * space->count,
			     job->x + i * job->data.features);
}

/* Shuffles and encodes the trials, without those of no weight. */
static void arrange_rows(struct arena *arena, struct job *job)
{
	const struct trials *trials = job->trials;
	const struct space *space = trials->space;
	const size_t features = job->model->features;
	struct random random = random_stream(job->settings->seed, 0);
	double *weight = arena_doubles(arena, trials->rows), sum = 0;
	size_t rows = 0;

	job->order = ARENA_NEW(arena, size_t, trials->rows);
	random_permutation(&random, job->order, trials->rows);
	for (size_t i = 0; i < trials->rows; i++) {
		const double given = space->weight == NOT_FOUND ? NAN : value_of(job, i, space->weight);

		if (given <= 0)
			continue;
		sum += weight[rows] = isnan(given) ? 1 : given;
		job->order[rows++] = job->order[i];
	}
	for (size_t i = 0; i < rows; i++)
		weight[i] = fmax(weight[i] * (double)rows / sum, 1e-9);
	job->x = arena_doubles(arena, rows * features);
	job->data = (struct dataset){
		TASK_REAL, rows, features, job->x, NULL, weight, inputs_of_features(arena, job->model)
	};
	parallel_for((rows + ENCODED_AT_ONCE - 1) / ENCODED_AT_ONCE, job->settings->threads, encode_rows, job);
}

static void take_logarithms(double *costs, size_t count)
{
	double mean = 0, seen = 0;

	for (size_t i = 0; i < count; i++)
		if (costs[i] > 0)
			mean += (costs[i] - mean) / ++seen;
	for (size_t i = 0; i < count; i++)
		costs[i] = seen == 0 || isnan(costs[i]) ? NAN : log(costs[i] > 0 ? costs[i] : LEAST_COST_SHARE * mean);
}

static double *targets_of(struct arena *arena, const struct job *job, size_t response)
{
	const struct model *model = job->model;
	double *targets = arena_doubles(arena, job->data.rows);
	size_t variable = 0;

	while (variable < model->space->count &&
	       response - model->spans[variable].first >= model->spans[variable].count)
		variable++;
	for (size_t i = 0; i < job->data.rows; i++) {
		targets[i] = variable < model->space->count ? value_of(job, i, variable)
							    : job->trials->failed[job->order[i]];
		if (variable < model->space->count && model->spans[variable].count > 1 && !isnan(targets[i]))
			targets[i] = targets[i] == (double)(response - model->spans[variable].first);
	}
	if (variable == model->space->cost)
		take_logarithms(targets, job->data.rows);
	return targets;
}

static void fit_response(const struct job *job, size_t index)
{
	const struct fit_settings *settings = job->settings;
	struct arena *arena = job->arenas[index];
	struct response *response = &job->model->responses[index];
	const size_t outputs = job->model->output_responses;
	struct dataset data = job->data;
	const struct committee_plan plan = {
		.learner = settings->learner,
		.duty = index < outputs && settings->kind == MODEL_OF_TRIALS ? DUTY_OUTPUT : DUTY_COMPANION,
		.seed = hash_mix(settings->seed, index),
		.threads = data.rows > MANY_ROWS ? settings->threads : parallel_share(outputs, settings->threads),
		.progress = progress_part(settings->progress, index < outputs ? 1 / (double)outputs : 0),
	};

	data.task = response->value.task;
	data.y = targets_of(arena, job, index);
	*response = response_fit(arena, &data, plan);
	/* What was fitted a moment ago is not damaged; were it singular, the flat belief would be left. */
	if (!settings->only_to_write && !response_open(arena, response))
		response->value.count = response->scatter.count = 0;
}

static int compare_fingerprints(const void *a, const void *b)
{
	const uint64_t left = *(const uint64_t *)a, right = *(const uint64_t *)b;

	return (left > right) - (left < right);
}

static void take_fingerprints(const struct job *job)
{
	struct model *model = job->model;

	model->rows = job->data.rows;
	model->fingerprints = ARENA_NEW(model->arena, uint64_t, model->rows);
	for (size_t i = 0; i < model->rows; i++)
		model->fingerprints[i] =
			model_fingerprint(model->space, job->trials->values + job->order[i] * model->space->count,
					  job->trials->ids[job->order[i]]);
	qsort(model->fingerprints, model->rows, sizeof(uint64_t), compare_fingerprints);
}

static void work(void *context, size_t task, size_t worker)
{
	const struct job *job = context;

	(void)worker;
	if (task < job->model->response_count)
		fit_response(job, task);
	else
		take_fingerprints(job);
}

struct model *model_fit(const struct trials *trials, const struct fit_settings *settings)
{
	struct arena *arena = arena_create();
	struct model *model = model_create(arena, trials->space);
	struct job job = { model, trials, settings, .arenas = arena_children(arena, model->response_count) };

	linear_use_one_thread();
	model->kind = settings->kind;
	arrange_rows(arena, &job);
	model->tried = (struct points){ job.data.x, size_min(job.data.rows, REMEMBERED_ROWS) };
	parallel_for(model->response_count + 1, settings->threads, work, &job);
	return model;
}
