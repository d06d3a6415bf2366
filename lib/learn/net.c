#include "learn/net.h"

#include "math/simd.h"

#include <string.h>

/* Past this the activations are flat, and the vector exp would be slow. */
#define SATURATED 60.0

size_t net_weight_count(const struct net *net)
{
	size_t count = 0;

	for (size_t l = 0; l < net->layers; l++)
		count += (net->width[l] + 1) * net->width[l + 1];
	return count;
}

struct net_pass net_pass_create(struct arena *arena, const struct net *net, struct points points)
{
	struct net_pass pass = { .count = points.count };

	for (size_t l = 0; l <= net->layers; l++) {
		pass.value[l] = arena_doubles(arena, (net->width[l] + 1) * points.count);
		pass.slope[l] = arena_doubles(arena, l ? net->width[l] * points.count : 0);
		pass.back[l] = arena_doubles(arena, l ? net->width[l] * points.count : 0);
		for (size_t i = 0; i < points.count; i++)
			pass.value[l][net->width[l] * points.count + i] = 1;
	}
	for (size_t i = 0; i < points.count; i++)
		for (size_t j = 0; j < net->width[0]; j++)
			pass.value[0][j * points.count + i] = 2 * points.x[i * net->width[0] + j] - 1;
	return pass;
}

VECTORISED static void activate(enum activation activation, double *restrict value, double *restrict slope,
				size_t count)
{
	/* NOLINTNEXTLINE(bugprone-branch-clone): clang-tidy 14 does not look inside simd loops */
	if (activation == ACTIVATION_TANH) {
#pragma omp simd
		for (size_t i = 0; i < count; i++) {
			value[i] = 1 - 2 / (1 + exp(clamp(2 * value[i], -SATURATED, SATURATED)));
			slope[i] = 1 - value[i] * value[i];
		}
	} else if (activation == ACTIVATION_SILU) {
#pragma omp simd
		for (size_t i = 0; i < count; i++) {
			const double gate = 1 / (1 + exp(clamp(-value[i], -SATURATED, SATURATED)));

			slope[i] = gate * (1 + value[i] * (1 - gate));
			value[i] *= gate;
		}
	} else {
		/* Two loops, as the compiler would join one into a scalar sincos. */
#pragma omp simd
		for (size_t i = 0; i < count; i++)
			slope[i] = cos(value[i]);
#pragma omp simd
		for (size_t i = 0; i < count; i++)
			value[i] = sin(value[i]);
	}
}

const double *net_forward(const struct net *net, const double *weights, struct net_pass *pass)
{
	for (size_t l = 0; l < net->layers; l++) {
		const struct matrix layer = { (double *)weights, net->width[l] + 1, net->width[l + 1] };
		const struct matrix below = { pass->value[l], layer.rows, pass->count };

		matrix_multiply(layer, TRANSPOSED, below, AS_IS, pass->value[l + 1]);
		if (l + 1 < net->layers)
			activate(net->activation, pass->value[l + 1], pass->slope[l + 1], layer.columns * pass->count);
		weights += layer.rows * layer.columns;
	}
	return pass->value[net->layers];
}

VECTORISED static void layer_slopes(struct matrix below, struct matrix back, const double *restrict weight_scale,
				    double *restrict slopes)
{
	for (size_t from = 0; from < below.rows; from++) {
		for (size_t to = 0; to < back.rows; to++, slopes += below.columns) {
			const double *restrict value = below.at + from * below.columns;
			const double *restrict pull = back.at + to * below.columns;
			const double scale = *weight_scale++;

			for (size_t i = 0; i < below.columns; i++)
				slopes[i] = scale * value[i] * pull[i];
		}
	}
}

void net_slopes(const struct net *net, const double *weights, struct net_pass *pass, const double *weight_scale,
		const double *point_scale, double *slopes)
{
	size_t first = net_weight_count(net);

	memcpy(pass->back[net->layers], point_scale, pass->count * sizeof(double));
	for (size_t l = net->layers; l-- > 0;) {
		const struct matrix below = { pass->value[l], net->width[l] + 1, pass->count };
		const struct matrix back = { pass->back[l + 1], net->width[l + 1], pass->count };

		first -= below.rows * back.rows;
		layer_slopes(below, back, weight_scale + first, slopes + first * pass->count);
		if (l == 0)
			break;
		matrix_multiply((struct matrix){ (double *)weights + first, net->width[l], back.rows }, AS_IS, back,
				AS_IS, pass->back[l]);
		for (size_t i = 0; i < net->width[l] * pass->count; i++)
			pass->back[l][i] *= pass->slope[l][i];
	}
}
