/* A small net with one output, and the slope of that output in every weight. */
#pragma once

#include "base/arena.h"
#include "learn/learner.h"
#include "math/linear.h"

enum activation {
	ACTIVATION_TANH,
	ACTIVATION_SILU,
	ACTIVATION_SINE,
	ACTIVATIONS
};

enum {
	NET_MOST_LAYERS = 3
};

/* Layer l's weights are width[l] + 1 rows of width[l + 1], the last row being the biases. */
struct net {
	enum activation activation;
	size_t layers;
	size_t width[NET_MOST_LAYERS + 1]; /* from the features to the one output */
};

/* The units' values at several points, a row for each unit, with a last row of ones. */
struct net_pass {
	size_t count;
	double *value[NET_MOST_LAYERS + 1];
	double *slope[NET_MOST_LAYERS + 1], *back[NET_MOST_LAYERS + 1];
};

size_t net_weight_count(const struct net *net);

struct net_pass net_pass_create(struct arena *arena, const struct net *net, struct points points);

/* Returns the outputs, which stand in the pass. */
const double *net_forward(const struct net *net, const double *weights, struct net_pass *pass);

/* After net_forward: fills weights by points with the slopes, times their weight's and their point's scale. */
void net_slopes(const struct net *net, const double *weights, struct net_pass *pass, const double *weight_scale,
		const double *point_scale, double *slopes);
