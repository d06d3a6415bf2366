#include "learn/perceptron.h"

#include "math/simd.h"

#include <cblas.h>
#include <string.h>

/* The first and last layers start with this share of the weights that would keep a signal's variance. */
#define QUIET_START 0.35

/*
 * Each unit of the first layer starts as a bend along one input, within a standard deviation of its centre. Units
 * that mix many inputs evenly are almost linear in each, and take many epochs to find what one input does alone.
 */
#define BEND_SLOPE 1.5F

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

/* Narrow and deep learns most for the arithmetic, unless there are too many inputs for a few units each. */
struct perceptron perceptron_for(size_t rows, size_t inputs)
{
	if (rows >= 3000 && inputs > 16)
		return (struct perceptron){ .inputs = inputs, .width = 64, .depth = 2 };
	return (struct perceptron){ .inputs = inputs, .width = rows < 500 ? 16 : rows < 300000 ? 32 : 48, .depth = 3 };
}

size_t perceptron_weight_count(struct perceptron shape)
{
	return layer_at(shape, shape.depth).offset + shape.width + 1;
}

static float draw_within(struct random *random, double reach)
{
	return (float)(reach * (2 * random_uniform(random) - 1));
}

void perceptron_randomise(struct perceptron shape, struct random *random, float *weights)
{
	for (size_t index = 0; index <= shape.depth; index++) {
		const struct layer layer = layer_at(shape, index);
		const double reach = sqrt(3.0 / layer.sources) * (index && index < shape.depth ? 1 : QUIET_START);

		for (size_t i = 0; i < (size_t)layer.units * (size_t)layer.sources; i++)
			weights[layer.offset + i] = draw_within(random, reach);
	}
	if (!shape.inputs)
		return;

	const size_t first_input = random_below(random, shape.inputs);

	for (size_t unit = 0; unit < shape.width; unit++) {
		float *row = weights + unit * (shape.inputs + 1);

		row[(first_input + unit) % shape.inputs] += BEND_SLOPE;
		row[shape.inputs] = draw_within(random, BEND_SLOPE);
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
		pass.slopes[i] = ARENA_NEW(arena, float, (shape.width * points));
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

/* Row-major; `product` is rows by columns. OpenBLAS's own zeroing can take half as long as a product this small. */
static void multiply(const float *a, enum CBLAS_TRANSPOSE turn_a, const float *b, enum CBLAS_TRANSPOSE turn_b, int rows,
		     int columns, int inner, int a_stride, float *product)
{
	memset(product, 0, (size_t)rows * (size_t)columns * sizeof(*product));
	cblas_sgemm(CblasRowMajor, turn_a, turn_b, rows, columns, inner, 1, a, a_stride, b,
		    turn_b == CblasTrans ? inner : columns, 1, product, columns);
}

void perceptron_forward(const struct pass *pass, const float *weights, float *outputs)
{
	const struct perceptron shape = pass->shape;
	const struct layer last = layer_at(shape, shape.depth);
	const int points = (int)pass->points;

	for (size_t index = 0; index < shape.depth; index++) {
		const struct layer layer = layer_at(shape, index);

		multiply(weights + layer.offset, CblasNoTrans, pass->units[index], CblasNoTrans, layer.units, points,
			 layer.sources, layer.sources, pass->units[index + 1]);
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

		multiply(slopes, CblasNoTrans, pass->units[index], CblasTrans, layer.units, layer.sources, points,
			 points, gradient + layer.offset);
		if (!index)
			return;
		multiply(weights + layer.offset, CblasTrans, slopes, CblasNoTrans, layer.sources - 1, points,
			 layer.units, layer.sources, earlier);
		unsquash(earlier, pass->units[index], shape.width * pass->points);
		slopes = earlier;
	}
}
