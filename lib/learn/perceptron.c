#include "learn/perceptron.h"

#include "learn/strip.h"
#include "math/simd.h"

enum {
	SUMS = 8 /* partial sums of an output, side by side in one vector */
};

/* The first and last layers start with this share of the weights that would keep a signal's variance. */
#define QUIET_START 0.2

/*
 * Each unit of the first layer starts as a bend along one input, within a standard deviation of its centre. Units
 * that mix many inputs evenly are almost linear in each, and take many epochs to find what one input does alone.
 */
#define BEND_SLOPE 1.5F

struct layer perceptron_layer(struct perceptron shape, size_t index)
{
	if (!index)
		return (struct layer){ 0, shape.inputs };
	return (struct layer){ shape.width * (shape.inputs + 1 + (index - 1) * (shape.width + 1)), shape.width };
}

/* Narrow and deep learns most for the arithmetic, unless there are too many inputs for a few units each. */
struct perceptron perceptron_for(size_t rows, size_t inputs)
{
	if (rows >= 3000 && inputs > 16)
		return (struct perceptron){ .inputs = inputs, .width = 64, .depth = 2 };
	return (struct perceptron){ .inputs = inputs, .width = 32, .depth = 3 };
}

size_t perceptron_weight_count(struct perceptron shape)
{
	return perceptron_layer(shape, shape.depth).offset + shape.width + 1;
}

static float draw_within(struct random *random, double reach)
{
	return (float)(reach * (2 * random_uniform(random) - 1));
}

void perceptron_randomise(struct perceptron shape, struct random *random, float *weights)
{
	for (size_t index = 0; index <= shape.depth; index++) {
		const struct layer layer = perceptron_layer(shape, index);
		const size_t units = index < shape.depth ? shape.width : 1;
		const double loudness = index && index < shape.depth ? 1 : QUIET_START;

		for (size_t i = 0; i < (layer.sources + 1) * units; i++)
			weights[layer.offset + i] =
				draw_within(random, loudness * sqrt(3 / (double)(layer.sources + 1)));
	}
	if (!shape.inputs)
		return;

	const size_t first_input = random_below(random, shape.inputs);

	for (size_t unit = 0; unit < shape.width; unit++) {
		weights[(first_input + unit) % shape.inputs * shape.width + unit] += BEND_SLOPE;
		weights[shape.inputs * shape.width + unit] = draw_within(random, BEND_SLOPE);
	}
}

struct pass pass_create(struct arena *arena, struct perceptron shape, size_t points)
{
	struct pass pass = { .shape = shape, .points = points };

	for (size_t index = 0; index <= shape.depth; index++)
		pass.units[index] = ARENA_NEW(arena, float, (perceptron_layer(shape, index).sources * points));
	for (size_t i = 0; i < COUNT_OF(pass.slopes); i++)
		pass.slopes[i] = ARENA_NEW(arena, float, (shape.width * points));
	pass.transposed = ARENA_NEW(arena, float, (shape.width * shape.width));
	return pass;
}

/*
 * Barron's squareplus, lowered to pass through 0: a ramp with a round knee. It fits smooth outputs with half the error
 * of tanh, and its slope follows from its value.
 */
VECTORISED static void activate(float *values, size_t count)
{
	for (size_t i = 0; i < count; i++)
		values[i] = (values[i] + sqrtf(1 + values[i] * values[i]) - 1) / 2;
}

VECTORISED static void apply_steepness(float *restrict slopes, const float *restrict units, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		const float square = (2 * units[i] + 1) * (2 * units[i] + 1);

		slopes[i] *= square / (1 + square);
	}
}

VECTORISED static void sum_outputs(const struct pass *pass, const float *restrict weights, float *restrict outputs)
{
	const size_t width = pass->shape.width;

	for (size_t point = 0; point < pass->points; point++) {
		const float *units = pass->units[pass->shape.depth] + point * width;
		float sums[SUMS] = { 0 };

		for (size_t left = 0; left < width; left += SUMS)
#pragma omp simd
			for (size_t j = 0; j < SUMS; j++)
				sums[j] += units[left + j] * weights[left + j];
		outputs[point] = weights[width] + ((sums[0] + sums[4]) + (sums[2] + sums[6])) +
				 ((sums[1] + sums[5]) + (sums[3] + sums[7]));
	}
}

void perceptron_forward(const struct pass *pass, const float *weights, float *outputs)
{
	const struct perceptron shape = pass->shape;

	for (size_t index = 0; index < shape.depth; index++) {
		const struct layer layer = perceptron_layer(shape, index);
		const float *own = weights + layer.offset;

		strip_multiply(factor_of(pass->units[index], pass->points, layer.sources), own, shape.width,
			       own + layer.sources * shape.width, pass->units[index + 1]);
		activate(pass->units[index + 1], shape.width * pass->points);
	}
	sum_outputs(pass, weights + perceptron_layer(shape, shape.depth).offset, outputs);
}

void perceptron_backward(const struct pass *pass, const float *weights, const float *output_slopes, float *gradient)
{
	const struct perceptron shape = pass->shape;
	const size_t width = shape.width, points = pass->points, last = perceptron_layer(shape, shape.depth).offset;
	const float one = 1;
	const struct factor ones = { &one, 1, points, 0, 0 };
	float *slopes = pass->slopes[0], *earlier = pass->slopes[1];

	strip_multiply(factor_of(output_slopes, 1, points), pass->units[shape.depth], width, NULL, gradient + last);
	gradient[last + width] = 0;
	for (size_t point = 0; point < points; point++)
		gradient[last + width] += output_slopes[point];
	strip_multiply(factor_of(output_slopes, points, 1), weights + last, width, NULL, slopes);
	for (size_t index = shape.depth; index--;) {
		const struct layer layer = perceptron_layer(shape, index);
		float *const used = slopes;

		apply_steepness(slopes, pass->units[index + 1], width * points);
		strip_multiply(factor_turned(factor_of(pass->units[index], points, layer.sources)), slopes, width, NULL,
			       gradient + layer.offset);
		strip_multiply(ones, slopes, width, NULL, gradient + layer.offset + layer.sources * width);
		if (!index)
			return;
		strip_transpose(weights + layer.offset, width, pass->transposed);
		strip_multiply(factor_of(slopes, points, width), pass->transposed, width, NULL, earlier);
		slopes = earlier;
		earlier = used;
	}
}
