/*
 * The ensemble of Mahjourian and Stone (2011), section 4.2: five nets of one shape, each with its own split into
 * training and validation rows, trained here in mini-batches.
 * Parameters: the task, width and depth; each feature's centre; each feature's scale; each net's weights.
 */
#include "learn/descent.h"
#include "learn/ensemble.h"
#include "learn/loss.h"
#include "learn/perceptron.h"
#include "learn/strip.h"
#include "learn/unpack.h"

#include <string.h>

enum {
	HEADER_NUMBERS = 3,
	MAX_WIDTH = 1024,
	PREDICTED_AT_ONCE = 64, /* a layer's units then stay in the nearest cache */
	TURNS = 32,		/* a net is validated after each */
	EASY_TURNS = 12, /* the decay comes in over these, or it would silence inputs before their use was found */
};

/* A feature that hardly varies, such as a rare level, is not stretched as if it varied by less than this. */
#define LEAST_DEVIATION 0.1

/* In standard deviations. A ramp never levels off, so a wilder input could overflow. */
#define FARTHEST 1000

/* These did best over test functions and measured tables of 15 to 100,000 rows; half or double matters little. */
#define PEAK_RATE 0.025
#define DECAY 0.04
#define USUAL_SQUARE 1.5    /* an input whose weights have this mean square has the usual decay */
#define SILENT_SQUARES 0.01 /* bounds the decay, so that a silenced input can come back */
#define LEAST_MISFIT 1e-6

/* Weights decay to this, as on the way to 0 they would become subnormal, and slow. */
#define IDLE_WEIGHT 1e-4F

struct nets {
	struct perceptron shape;
	const float *centre, *scale;
	float *weights[FOLDS];
};

struct schedule {
	size_t batch, steps_per_turn;
};

struct trainee {
	struct pass pass;
	size_t fold; /* that it holds out */
	size_t row;  /* the last that it has seen */
	size_t steps;
	float *weights, *gradient, *decay;
	struct descent *descent;
	float *outputs, *targets, *row_weights; /* of the batch */
	double misfit;				/* twice the mean loss on the net's fold, lately */
	struct stopping stopping;
};

struct training {
	const struct dataset *data;
	struct nets nets;
	struct schedule schedule;
	struct trainee trainees[FOLDS];
};

/* The more rows, the fewer epochs before the error levels off: 400 for a handful, 30 for 10,000, 2 for a million. */
static struct schedule choose_schedule(const struct dataset *data, double effort)
{
	const double rows = (double)data->rows;
	const double visits = effort * fmin(400 * rows, fmin(3000 * sqrt(rows), 350000 + 1.5 * rows));
	const size_t batch = size_min(data->rows, data->rows < 500 ? 32 : data->rows < 5000 ? 64 : 128);

	return (struct schedule){ .batch = batch, .steps_per_turn = (size_t)ceil(visits / (double)(batch * TURNS)) };
}

static void standardise(const struct dataset *data, struct nets *nets, struct arena *arena)
{
	const size_t rows = size_min(data->rows, HELD_OUT_ROWS);
	float *centre = ARENA_NEW(arena, float, data->features), *scale = ARENA_NEW(arena, float, data->features);

	for (size_t feature = 0; feature < data->features; feature++) {
		double sum = 0, squares = 0;

		for (size_t row = 0; row < rows; row++) {
			const double value = bounded_float(data->x[row * data->features + feature]);

			sum += value;
			squares += value * value;
		}

		const double mean = sum / (double)rows, variance = squares / (double)rows - mean * mean;

		centre[feature] = (float)mean;
		scale[feature] = (float)(1 / sqrt(fmax(variance, LEAST_DEVIATION * LEAST_DEVIATION)));
	}
	nets->centre = centre;
	nets->scale = scale;
}

VECTORISED static void load_point(const struct nets *nets, const struct pass *pass, size_t point, const double *x)
{
	float *inputs = pass->units[0] + point * nets->shape.inputs;

#pragma omp simd
	for (size_t feature = 0; feature < nets->shape.inputs; feature++)
		inputs[feature] =
			(float)clamp((x[feature] - nets->centre[feature]) * nets->scale[feature], -FARTHEST, FARTHEST);
}

static void trainee_start(struct training *training, size_t member, uint64_t seed, struct arena *arena)
{
	const struct perceptron shape = training->nets.shape;
	const size_t count = perceptron_weight_count(shape), batch = training->schedule.batch;
	struct trainee *net = &training->trainees[member];
	struct random random = random_stream(seed, member);

	*net = (struct trainee){ .fold = member,
				 .row = member * training->data->rows / FOLDS,
				 .pass = pass_create(arena, shape, batch),
				 .weights = ARENA_NEW(arena, float, count),
				 .gradient = ARENA_NEW(arena, float, count),
				 .descent = descent_create(arena, shape),
				 .decay = ARENA_NEW(arena, float, count),
				 .outputs = ARENA_NEW(arena, float, batch),
				 .targets = ARENA_NEW(arena, float, batch),
				 .row_weights = ARENA_NEW(arena, float, batch),
				 .misfit = LEAST_MISFIT,
				 .stopping = { .best = INFINITY } };
	training->nets.weights[member] = ARENA_NEW(arena, float, count);
	perceptron_randomise(shape, &random, net->weights);
}

/* The rows are in random order already, and shuffling them again for each epoch would only defeat the cache. */
static void load_batch(const struct training *training, struct trainee *net)
{
	const struct dataset *data = training->data;

	for (size_t i = 0; i < net->pass.points; i++) {
		do
			net->row = net->row + 1 < data->rows ? net->row + 1 : 0;
		while (ensemble_holds_out(net->fold, net->row));
		net->targets[i] = (float)data->y[net->row];
		net->row_weights[i] = (float)data->weight[net->row];
		load_point(&training->nets, &net->pass, i, data->x + net->row * data->features);
	}
}

VECTORISED static void add_penalty(struct trainee *net, size_t count)
{
#pragma omp simd
	for (size_t i = 0; i < count; i++)
		net->gradient[i] += net->decay[i] * (net->weights[i] - IDLE_WEIGHT);
}

/* The rate rises over the first turn, and then falls evenly to nothing. */
static double learning_rate(struct schedule schedule, size_t steps)
{
	const double turns = (double)steps / (double)schedule.steps_per_turn;

	return PEAK_RATE * fmin(0.1 + turns, 1 - turns / TURNS);
}

static void train_step(const struct training *training, struct trainee *net)
{
	const size_t batch = training->schedule.batch;
	const enum task task = training->data->task;

	load_batch(training, net);
	perceptron_forward(&net->pass, net->weights, net->outputs);
	for (size_t i = 0; i < batch; i++)
		net->outputs[i] =
			net->row_weights[i] * loss_slope(task, net->outputs[i], net->targets[i]) / (float)batch;
	perceptron_backward(&net->pass, net->weights, net->outputs, net->gradient);
	add_penalty(net, perceptron_weight_count(training->nets.shape));
	descent_step(net->descent, net->gradient, learning_rate(training->schedule, net->steps++), net->weights);
}

/* Keeps the weights unless they do worse on the net's fold than earlier ones did. */
static void validate(const struct training *training, struct trainee *net)
{
	const struct dataset *data = training->data;
	const size_t end = size_min(data->rows, HELD_OUT_ROWS), batch = net->pass.points;
	size_t rows = 0;
	double loss = 0;

	for (size_t first = net->fold; first < end; first += batch * FOLDS) {
		for (size_t i = 0, row = first; i < batch && row < end; i++, row += FOLDS)
			load_point(&training->nets, &net->pass, i, data->x + row * data->features);
		perceptron_forward(&net->pass, net->weights, net->outputs);
		for (size_t i = 0, row = first; i < batch && row < end; i++, row += FOLDS, rows++)
			loss += data->weight[row] * loss_value(data->task, net->outputs[i], data->y[row]);
	}
	if (rows)
		net->misfit = clamp(2 * loss / (double)rows, LEAST_MISFIT, 1);
	if (stopping_keeps(&net->stopping, loss, rows))
		memcpy(training->nets.weights[net->fold], net->weights,
		       perceptron_weight_count(training->nets.shape) * sizeof(float));
}

/*
 * The penalty follows the misfit, as a prior's pull follows the noise, so that clean data is fitted closely. The
 * weights from an input are penalised the more the smaller they are together, which silences inputs that do nothing.
 */
static void set_decay(const struct training *training, struct trainee *net)
{
	const struct perceptron shape = training->nets.shape;
	const double easing = fmin(1, (double)net->steps / (double)(EASY_TURNS * training->schedule.steps_per_turn));
	const double usual = easing * DECAY * net->misfit / sqrt((double)training->data->rows);

	for (size_t i = 0; i < perceptron_weight_count(shape); i++)
		net->decay[i] = (float)usual;
	for (size_t input = 0; input < shape.inputs; input++) {
		double squares = SILENT_SQUARES;

		for (size_t unit = 0; unit < shape.width; unit++)
			squares += net->weights[input * shape.width + unit] * net->weights[input * shape.width + unit];
		for (size_t unit = 0; unit < shape.width; unit++)
			net->decay[input * shape.width + unit] =
				(float)(usual * USUAL_SQUARE * (double)shape.width / squares);
	}
}

/* A net takes all its turns, since the loss often falls again as the steps shrink. */
static bool train_turn(void *context, size_t member)
{
	struct training *training = context;
	struct trainee *net = &training->trainees[member];

	set_decay(training, net);
	for (size_t step = 0; step < training->schedule.steps_per_turn; step++)
		train_step(training, net);
	validate(training, net);
	return true;
}

static void run_nets(const void *members, struct points points, float *outputs, struct arena *scratch)
{
	const struct nets *nets = members;
	struct pass pass = pass_create(scratch, nets->shape, size_min(points.count, PREDICTED_AT_ONCE));

	for (size_t first = 0; first < points.count; first += PREDICTED_AT_ONCE) {
		pass.points = size_min(PREDICTED_AT_ONCE, points.count - first);
		for (size_t i = 0; i < pass.points; i++)
			load_point(nets, &pass, i, points.x + (first + i) * nets->shape.inputs);
		for (size_t member = 0; member < FOLDS; member++)
			perceptron_forward(&pass, nets->weights[member], outputs + member * points.count + first);
	}
}

static double *pack_floats(double *next, const float *values, size_t count)
{
	for (size_t i = 0; i < count; i++)
		*next++ = bounded_float(values[i]);
	return next;
}

static struct numbers pack(struct arena *arena, enum task task, const struct nets *nets)
{
	const size_t features = nets->shape.inputs, weights = perceptron_weight_count(nets->shape);
	const size_t count = HEADER_NUMBERS + 2 * features + FOLDS * weights;
	double *items = arena_doubles(arena, count), *next = items;

	*next++ = task;
	*next++ = (double)nets->shape.width;
	*next++ = (double)nets->shape.depth;
	next = pack_floats(next, nets->centre, features);
	next = pack_floats(next, nets->scale, features);
	for (size_t member = 0; member < FOLDS; member++)
		next = pack_floats(next, nets->weights[member], weights);
	return (struct numbers){ items, count };
}

static const void *backprop_open(struct arena *arena, struct numbers parameters, size_t features)
{
	struct ensemble *ensemble = ARENA_NEW(arena, struct ensemble, 1);
	struct nets *nets = ARENA_NEW(arena, struct nets, 1);
	struct perceptron *shape = &nets->shape;

	*ensemble = (struct ensemble){ .features = features, .members = nets, .run = run_nets };
	shape->inputs = features;
	if (!unpack_task(&parameters, &ensemble->task) || !unpack_size(&parameters, MAX_WIDTH, &shape->width) ||
	    !unpack_size(&parameters, PERCEPTRON_MAX_DEPTH, &shape->depth) || !shape->width || shape->width % STRIP ||
	    !shape->depth)
		return NULL;
	nets->centre = unpack_floats(arena, &parameters, features);
	nets->scale = unpack_floats(arena, &parameters, features);
	for (size_t member = 0; member < FOLDS; member++) {
		nets->weights[member] = unpack_floats(arena, &parameters, perceptron_weight_count(*shape));
		if (!nets->weights[member])
			return NULL;
	}
	return nets->centre && nets->scale && !parameters.count ? ensemble : NULL;
}

static void backprop_fit(struct arena *arena, const struct fit_request *request, struct fit *fit)
{
	const struct dataset *data = request->data;
	struct arena *scratch = arena_create();
	struct training training = { .data = data,
				     .nets.shape = perceptron_for(data->rows, data->features),
				     .schedule = choose_schedule(data, ensemble_effort(request)) };

	standardise(data, &training.nets, scratch);
	for (size_t member = 0; member < FOLDS; member++)
		trainee_start(&training, member, request->seed, scratch);
	ensemble_take_turns(request, TURNS, train_turn, &training);
	fit->parameters = pack(arena, data->task, &training.nets);
	ensemble_finish(backprop_open(scratch, fit->parameters, data->features), data, fit, scratch);
	arena_free(scratch);
}

const struct learner backprop_learner = {
	.name = "backprop",
	.summary = "five neural nets with early stopping, for large tables",
	.fit = backprop_fit,
	.open = backprop_open,
	.predict = ensemble_predict,
};
