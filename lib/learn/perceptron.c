#include "learn/perceptron.h"

#include "math/simd.h"

#include <cblas.h>

/* A layer's weights are `units` by `sources`, where the last source is the constant 1. */
struct layer {
	size_t offset;
	int units, sources;
};

static struct layer layer_at(struct perceptron shape, size_t index)
{
	return (struct layer){
		.offset = index ? shape.width * (shape.inputs + 1 + (index - 1) * (shape.width + 1)) : 0,
		.units = index < shape.depth ? (int)shape.width : 1,
		.sources = (int)(index ? shape.width : shape.inputs) + 1,
	};
}

size_t perceptron_weight_count(struct perceptron shape)
{
	return layer_at(shape, shape.depth).offset + shape.width + 1;
}

void perceptron_randomise(struct perceptron shape, struct random *random, float *weights)
{
	for (size_t index = 0; index <= shape.depth; index++) {
		const struct layer layer = layer_at(shape, index);
		const double reach = sqrt(3.0 / layer.sources) * (index == shape.depth ? 0.3 : index ? 1 : 1);

		for (int i = 0; i < layer.units * layer.sources; i++)
			*weights++ = (float)(reach * (2 * random_uniform(random) - 1));
	}
}

struct pass pass_create(struct arena *arena, struct perceptron shape, size_t points)
{
	struct pass pass = { .shape = shape, .points = points };

	for (size_t index = 0; index <= shape.depth; index++) {
		const size_t units = index ? shape.width : shape.inputs;

		pass.units[index] = ARENA_NEW(arena, float, (units + 1) * points);
		for (size_t i = 0; i < points; i++)
			pass.units[index][units * points + i] = 1;
	}
	for (size_t i = 0; i < COUNT_OF(pass.slopes); i++)
		pass.slopes[i] = ARENA_NEW(arena, float, shape.width *points);
	return pass;
}

/* Lambert's continued fraction for tanh, which is within 0.0001 of it and several times as fast as glibc's. */
VECTORISED static void squash(float *values, size_t count)
{
	const float reaches_one = 4.97F;

	for (size_t i = 0; i < count; i++) {
		const float raised = values[i] > -reaches_one ? values[i] : -reaches_one;
		const float x = raised < reaches_one ? raised : reaches_one, square = x * x;

		values[i] = x * (135135 + square * (17325 + square * (378 + square))) /
			    (135135 + square * (62370 + square * (3150 + square * 28)));
	}
}

VECTORISED static void unsquash(float *restrict slopes, const float *restrict squashed, size_t count)
{
	for (size_t i = 0; i < count; i++)
		slopes[i] *= 1 - squashed[i] * squashed[i];
}

void perceptron_forward(const struct pass *pass, const float *weights, float *outputs)
{
	const struct perceptron shape = pass->shape;
	const struct layer last = layer_at(shape, shape.depth);
	const int points = (int)pass->points;

	for (size_t index = 0; index < shape.depth; index++) {
		const struct layer layer = layer_at(shape, index);

		cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, layer.units, points, layer.sources, 1,
			    weights + layer.offset, layer.sources, pass->units[index], points, 0,
			    pass->units[index + 1], points);
		squash(pass->units[index + 1], shape.width * pass->points);
	}
	cblas_sgemv(CblasRowMajor, CblasTrans, last.sources, points, 1, pass->units[shape.depth], points,
		    weights + last.offset, 1, 0, outputs, 1);
}

void perceptron_backward(const struct pass *pass, const float *weights, const float *output_slopes, float *gradient)
{
	const struct perceptron shape = pass->shape;
	const int points = (int)pass->points;
	const float *slopes = output_slopes;

	for (size_t index = shape.depth;; index--) {
		const struct layer layer = layer_at(shape, index);
		float *earlier = pass->slopes[index % 2];

		cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasTrans, layer.units, layer.sources, points, 1, slopes,
			    points, pass->units[index], points, 0, gradient + layer.offset, layer.sources);
		if (!index)
			return;
		cblas_sgemm(CblasRowMajor, CblasTrans, CblasNoTrans, layer.sources - 1, points, layer.units, 1,
			    weights + layer.offset, layer.sources, slopes, points, 0, earlier, points);
		unsquash(earlier, pass->units[index], shape.width * pass->points);
		slopes = earlier;
	}
}
