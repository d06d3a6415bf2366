/* A Bayesian net. Its posterior, linearised about the trained weights, is what Cohn's optimal design works from. */
#include "learn/nets.h"

#include "learn/newton.h"
#include "learn/packing.h"
#include "learn/unpack.h"
#include "math/ridge.h"

#include <math.h>

enum {
	STEPS = 80, /* more would fit noise, and fewer leave clean functions half learned */
	MOST_ROWS = 10000,
	MOST_WIDTH = 64
};

static const struct net SHAPES[NETS_VARIANTS] = {
	[NETS_TANH] = { ACTIVATION_TANH, 3, { 0, 10, 8, 1 } },
	[NETS_SILU] = { ACTIVATION_SILU, 3, { 0, 10, 8, 1 } },
	[NETS_SINE] = { ACTIVATION_SINE, 2, { 0, 16, 1 } },
	[NETS_SHALLOW] = { ACTIVATION_SILU, 2, { 0, 16, 1 } },
};

struct bayesian_net {
	struct net net;
	size_t weight_count;
	const double *weights, *prior_spread;
	bool by_rows;
	struct matrix root; /* as ridge_posterior_root gives it */
};

static void nets_fit(struct arena *arena, const struct fit_request *request, struct fit *fit)
{
	const struct dataset *data = request->data;
	struct arena *scratch = arena_create();
	struct net net = SHAPES[request->variant];

	net.width[0] = data->features;

	const size_t steps = (size_t)(STEPS * (request->effort > 0 ? request->effort : 1));
	const struct trained_net trained = newton_train(scratch, &net, request, steps, fit);
	const size_t weights = net_weight_count(&net);
	struct packer packer = { arena_doubles(arena, 2 + net.layers + 2 * weights + data->rows * (data->features + 1)),
				 0 };

	pack_one(&packer, net.activation);
	pack_one(&packer, (double)net.layers);
	for (size_t l = 1; l < net.layers; l++)
		pack_one(&packer, (double)net.width[l]);
	pack_one(&packer, (double)data->rows);
	pack(&packer, trained.weights, weights);
	pack(&packer, trained.prior_spread, weights);
	pack(&packer, data->x, data->rows * data->features);
	pack(&packer, trained.row_scale, data->rows);
	fit->parameters = (struct numbers){ packer.items, packer.count };
	fit->noise = trained.noise;
	arena_free(scratch);
}

static void fill_slopes(const struct bayesian_net *state, struct points points, const double *point_scale,
			double *slopes, double *mean, struct arena *scratch)
{
	const struct arena_mark mark = arena_mark(scratch);
	struct net_pass pass = net_pass_create(scratch, &state->net, points);
	const double *output = net_forward(&state->net, state->weights, &pass);

	if (mean)
		memcpy(mean, output, points.count * sizeof(*mean));
	if (slopes)
		net_slopes(&state->net, state->weights, &pass, state->prior_spread, point_scale, slopes);
	arena_rewind(scratch, mark);
}

static bool unpack_net(struct numbers *rest, size_t features, struct net *net)
{
	size_t activation;

	if (!unpack_size(rest, ACTIVATIONS - 1, &activation) || !unpack_size(rest, NET_MOST_LAYERS, &net->layers) ||
	    net->layers < 2)
		return false;
	net->activation = (enum activation)activation;
	net->width[0] = features;
	net->width[net->layers] = 1;
	for (size_t l = 1; l < net->layers; l++)
		if (!unpack_size(rest, MOST_WIDTH, &net->width[l]) || !net->width[l])
			return false;
	return true;
}

static const void *nets_open(struct arena *arena, struct numbers rest, size_t features)
{
	struct bayesian_net *state = ARENA_NEW(arena, struct bayesian_net, 1);
	size_t rows;

	if (!unpack_net(&rest, features, &state->net) || !unpack_size(&rest, MOST_ROWS, &rows) || !rows)
		return NULL;
	state->weight_count = net_weight_count(&state->net);
	state->weights = unpack_doubles(&rest, state->weight_count);
	state->prior_spread = unpack_doubles(&rest, state->weight_count);

	const double *x = unpack_doubles(&rest, rows * features), *row_scale = unpack_doubles(&rest, rows);

	if (!row_scale || rest.count)
		return NULL;

	struct ridge ridge = ridge_create(arena, state->weight_count, rows);

	fill_slopes(state, (struct points){ x, rows }, row_scale, ridge.slopes.at, NULL, arena);
	ridge_prepare(&ridge);
	if (!ridge_factor(&ridge, 1))
		return NULL;
	state->by_rows = ridge.by_rows;
	state->root = ridge_posterior_root(&ridge);
	return state;
}

/* The slopes at the points, and those times the posterior's root; both have a column for each point. */
struct projection {
	struct matrix slopes, rooted;
};

static struct projection project(const struct bayesian_net *state, struct points points, double *mean,
				 struct arena *scratch)
{
	const struct matrix slopes = { arena_doubles(scratch, state->weight_count * points.count), state->weight_count,
				       points.count };
	struct matrix rooted = slopes;
	double *ones = arena_doubles(scratch, points.count);

	for (size_t i = 0; i < points.count; i++)
		ones[i] = 1;
	fill_slopes(state, points, ones, slopes.at, mean, scratch);
	if (state->by_rows) {
		rooted.rows = state->root.columns;
		rooted.at = arena_doubles(scratch, rooted.rows * rooted.columns);
		matrix_multiply(state->root, TRANSPOSED, slopes, AS_IS, rooted.at);
	} else {
		triangle_multiply(state->root.at, rooted, AS_IS);
	}
	return (struct projection){ slopes, rooted };
}

static void nets_predict(const void *opened, struct points points, double *mean, double *variance,
			 struct arena *scratch)
{
	const struct bayesian_net *state = opened;

	if (!variance) {
		fill_slopes(state, points, NULL, NULL, mean, scratch);
		return;
	}

	const struct arena_mark mark = arena_mark(scratch);
	const struct projection projection = project(state, points, mean, scratch);

	matrix_squares(projection.rooted, TRANSPOSED, variance);
	if (state->by_rows) {
		double *prior = arena_doubles(scratch, points.count);

		matrix_squares(projection.slopes, TRANSPOSED, prior);
		for (size_t i = 0; i < points.count; i++)
			variance[i] = fmax(prior[i] - variance[i], 0);
	}
	arena_rewind(scratch, mark);
}

static void nets_covariance(const void *opened, struct points points, double *mean, double *covariance,
			    struct arena *scratch)
{
	const struct bayesian_net *state = opened;
	const struct arena_mark mark = arena_mark(scratch);
	const struct projection projection = project(state, points, mean, scratch);

	matrix_gram(projection.rooted, TRANSPOSED, state->by_rows ? -1 : 1, 0, covariance);
	if (state->by_rows)
		matrix_gram(projection.slopes, TRANSPOSED, 1, 1, covariance);
	arena_rewind(scratch, mark);
}

const struct learner nets_learner = {
	.name = "nets",
	.summary = "Bayesian nets trained by Gauss-Newton, for cliffs and ridges",
	.most_rows = MOST_ROWS,
	.fit = nets_fit,
	.open = nets_open,
	.predict = nets_predict,
	.covariance = nets_covariance,
};
