/*
 * The ensemble of Mahjourian and Stone (2011), section 4.2: five nets of one shape, each with its own split into
 * training and validation rows, trained here by mini-batch Adam.
 * Parameters: the task, width and depth; each feature's centre; each feature's scale; each net's weights.
 */
#include "learn/ensemble.h"
#include "learn/loss.h"
#include "learn/perceptron.h"
#include "learn/unpack.h"

#include <string.h>

enum {
	HEADER_NUMBERS = 3,
	MAX_WIDTH = 1024,
	LARGEST_BATCH = 128, /* enough for sgemm to run near its best */
	TURNS = 32,	     /* a net is validated after each */
	PATIENCE = 12,	     /* turns; long, since the loss often falls again as the steps shrink */
};

/* A feature that hardly varies, such as a rare level, is not stretched as if it varied by less than this. */
#define LEAST_DEVIATION 0.1

/* These did best over test functions and measured tables of 15 to 100,000 rows; half or double matters little. */
#define PEAK_RATE 0.015
#define DECAY 0.06
#define USUAL_SQUARE 0.3    /* an input whose weights have this mean square has the usual decay */
#define SILENT_SQUARES 0.01 /* bounds the decay, so that a silenced input can come back */
#define FIRST_MISFIT 0.05   /* low, or the decay would flatten a net before it had learned anything */
#define LEAST_MISFIT 1e-6

struct nets {
	struct perceptron shape;
	const float *centre, *scale;
	const float *weights; /* FOLDS nets, one after another */
};

struct schedule {
	size_t batch, steps_per_turn;
};

struct trainee {
	struct random random;
	struct pass pass;
	size_t *rows, row_count, next_row; /* the training rows, in the order of this epoch */
	size_t steps;
	float *weights, *gradient, *momentum, *power, *decay, *kept;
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

/* The more rows, the fewer epochs before the error levels off: 800 for a handful, 60 for 10,000, 4 for a million. */
static struct schedule choose_schedule(const struct dataset *data)
{
	const double rows = (double)data->rows;
	const double visits = fmin(800 * rows, fmin(6000 * sqrt(rows), 700000 + 3 * rows));
	const size_t batch = size_min(data->rows, data->rows < 500 ? 32 : data->rows < 5000 ? 64 : LARGEST_BATCH);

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

static void load_point(const struct nets *nets, const struct pass *pass, size_t column, const double *x)
{
	for (size_t feature = 0; feature < nets->shape.inputs; feature++)
		pass->units[0][feature * pass->points + column] =
			(bounded_float(x[feature]) - nets->centre[feature]) * nets->scale[feature];
}

static void trainee_start(struct training *training, size_t member, uint64_t seed, float *kept, struct arena *arena)
{
	const struct perceptron shape = training->nets.shape;
	const size_t count = perceptron_weight_count(shape), batch = training->schedule.batch;
	struct trainee *net = &training->trainees[member];

	*net = (struct trainee){ .random = random_stream(seed, member),
				 .pass = pass_create(arena, shape, batch),
				 .rows = ARENA_NEW(arena, size_t, training->data->rows),
				 .weights = ARENA_NEW(arena, float, count),
				 .gradient = ARENA_NEW(arena, float, count),
				 .momentum = ARENA_NEW(arena, float, count),
				 .power = ARENA_NEW(arena, float, count),
				 .decay = ARENA_NEW(arena, float, count),
				 .outputs = ARENA_NEW(arena, float, batch),
				 .targets = ARENA_NEW(arena, float, batch),
				 .row_weights = ARENA_NEW(arena, float, batch),
				 .misfit = FIRST_MISFIT,
				 .stopping = { .best = INFINITY } };
	net->kept = kept;
	for (size_t row = 0; row < training->data->rows; row++)
		if (!ensemble_holds_out(member, row))
			net->rows[net->row_count++] = row;
	perceptron_randomise(shape, &net->random, net->weights);
}

/* One step of a shuffle, so that every epoch has each row once, in a fresh order. */
static size_t draw_row(struct trainee *net)
{
	const size_t place = net->next_row, other = place + random_below(&net->random, net->row_count - place);
	const size_t row = net->rows[other];

	net->rows[other] = net->rows[place];
	net->rows[place] = row;
	net->next_row = place + 1 < net->row_count ? place + 1 : 0;
	return row;
}

static void load_batch(const struct training *training, struct trainee *net)
{
	const struct dataset *data = training->data;
	const size_t batch = net->pass.points;
	size_t rows[LARGEST_BATCH];

	for (size_t i = 0; i < batch; i++) {
		rows[i] = draw_row(net);
		__builtin_prefetch(data->x + rows[i] * data->features);
	}
	for (size_t i = 0; i < batch; i++) {
		net->targets[i] = (float)data->y[rows[i]];
		net->row_weights[i] = (float)data->weight[rows[i]];
	}
	for (size_t i = 0; i < batch; i++)
		load_point(&training->nets, &net->pass, i, data->x + rows[i] * data->features);
}

/* Kingma and Ba's Adam, with a penalty on the squared weights. */
VECTORISED static void descend(struct trainee *net, size_t count, double rate)
{
	const float momentum_memory = 0.9F, power_memory = 0.99F, least_power = 1e-16F;
	const double steps = (double)++net->steps;
	const float step = (float)(rate * sqrt(1 - pow(power_memory, steps)) / (1 - pow(momentum_memory, steps)));

#pragma omp simd
	for (size_t i = 0; i < count; i++) {
		const float slope = net->gradient[i] + net->decay[i] * net->weights[i];

		net->momentum[i] += (1 - momentum_memory) * (slope - net->momentum[i]);
		net->power[i] += (1 - power_memory) * (slope * slope + least_power - net->power[i]);
		net->weights[i] -= step * net->momentum[i] / sqrtf(net->power[i]);
	}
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
	descend(net, perceptron_weight_count(training->nets.shape), learning_rate(training->schedule, net->steps));
}

/* Keeps the weights unless they do worse on the net's fold than earlier ones did. */
static void validate(const struct training *training, struct trainee *net, size_t member)
{
	const struct dataset *data = training->data;
	const size_t end = size_min(data->rows, HELD_OUT_ROWS), batch = net->pass.points;
	size_t rows = 0;
	double loss = 0;

	for (size_t first = member; first < end; first += batch * FOLDS) {
		for (size_t i = 0, row = first; i < batch && row < end; i++, row += FOLDS)
			load_point(&training->nets, &net->pass, i, data->x + row * data->features);
		perceptron_forward(&net->pass, net->weights, net->outputs);
		for (size_t i = 0, row = first; i < batch && row < end; i++, row += FOLDS, rows++)
			loss += data->weight[row] * loss_value(data->task, net->outputs[i], data->y[row]);
	}
	if (rows)
		net->misfit = clamp(2 * loss / (double)rows, LEAST_MISFIT, 1);
	if (stopping_keeps(&net->stopping, loss, rows))
		memcpy(net->kept, net->weights, perceptron_weight_count(training->nets.shape) * sizeof(float));
}

/*
 * The penalty follows the misfit, as a prior's pull follows the noise, so that clean data is fitted closely. The
 * weights from an input are penalised the more the smaller they are together, which silences inputs that do nothing.
 */
static void set_decay(const struct training *training, struct trainee *net)
{
	const struct perceptron shape = training->nets.shape;
	const size_t sources = shape.inputs + 1;
	const double usual = DECAY * net->misfit / sqrt((double)training->data->rows);

	for (size_t i = 0; i < perceptron_weight_count(shape); i++)
		net->decay[i] = (float)usual;
	for (size_t input = 0; input < shape.inputs; input++) {
		double squares = SILENT_SQUARES;

		for (size_t unit = 0; unit < shape.width; unit++)
			squares += net->weights[unit * sources + input] * net->weights[unit * sources + input];
		for (size_t unit = 0; unit < shape.width; unit++)
			net->decay[unit * sources + input] =
				(float)(usual * USUAL_SQUARE * (double)shape.width / squares);
	}
}

static bool train_turn(void *context, size_t member)
{
	struct training *training = context;
	struct trainee *net = &training->trainees[member];

	set_decay(training, net);
	for (size_t step = 0; step < training->schedule.steps_per_turn; step++)
		train_step(training, net);
	validate(training, net, member);
	return net->stopping.turns_since_kept < PATIENCE;
}

static void run_nets(const void *members, struct points points, float *outputs, struct arena *scratch)
{
	const struct nets *nets = members;
	const struct pass pass = pass_create(scratch, nets->shape, points.count);

	for (size_t i = 0; i < points.count; i++)
		load_point(nets, &pass, i, points.x + i * nets->shape.inputs);
	for (size_t member = 0; member < FOLDS; member++)
		perceptron_forward(&pass, nets->weights + member * perceptron_weight_count(nets->shape),
				   outputs + member * points.count);
}

static double *pack_floats(double *next, const float *values, size_t count)
{
	for (size_t i = 0; i < count; i++)
		*next++ = bounded_float(values[i]);
	return next;
}

static struct numbers pack(struct arena *arena, enum task task, const struct nets *nets)
{
	const size_t features = nets->shape.inputs, weights = FOLDS * perceptron_weight_count(nets->shape);
	const size_t count = HEADER_NUMBERS + 2 * features + weights;
	double *items = arena_doubles(arena, count), *next = items;

	*next++ = task;
	*next++ = (double)nets->shape.width;
	*next++ = (double)nets->shape.depth;
	next = pack_floats(next, nets->centre, features);
	next = pack_floats(next, nets->scale, features);
	pack_floats(next, nets->weights, weights);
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
	    !unpack_size(&parameters, PERCEPTRON_MAX_DEPTH, &shape->depth) || !shape->width || !shape->depth)
		return NULL;
	nets->centre = unpack_floats(arena, &parameters, features);
	nets->scale = unpack_floats(arena, &parameters, features);
	nets->weights = unpack_floats(arena, &parameters, FOLDS * perceptron_weight_count(*shape));
	return nets->centre && nets->scale && nets->weights && !parameters.count ? ensemble : NULL;
}

static void backprop_fit(struct arena *arena, const struct fit_request *request, struct fit *fit)
{
	const struct dataset *data = request->data;
	struct arena *scratch = arena_create();
	struct training training = { .data = data,
				     .nets.shape = perceptron_for(data->rows, data->features),
				     .schedule = choose_schedule(data) };
	const size_t count = perceptron_weight_count(training.nets.shape);
	float *weights = ARENA_NEW(scratch, float, (FOLDS * count));

	training.nets.weights = weights;
	standardise(data, &training.nets, scratch);
	for (size_t member = 0; member < FOLDS; member++)
		trainee_start(&training, member, request->seed, weights + member * count, scratch);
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
