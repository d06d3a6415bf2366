/*
 * A net of layers of smooth ramps with one linear output, run on a batch of points in single precision. Its weights are
 * one flat array: for each layer, a row for each source and then a row of biases, with a column for each unit.
 */
#pragma once

#include "base/arena.h"
#include "base/random.h"

enum {
	PERCEPTRON_MAX_DEPTH = 4
};

struct perceptron {
	size_t inputs;
	size_t width; /* a multiple of STRIP */
	size_t depth; /* counts the hidden layers, and is at least 1 */
};

struct layer {
	size_t offset; /* in the weights */
	size_t sources;
};

/* The working memory for one batch. Every matrix has a row for each point. */
struct pass {
	struct perceptron shape;
	size_t points;
	float *units[PERCEPTRON_MAX_DEPTH + 1]; /* the caller fills units[0] with the inputs */
	float *slopes[2], *transposed;
};

/* The shape that suits a table of this size. */
struct perceptron perceptron_for(size_t rows, size_t inputs);

/* The layer at `depth` is the output. */
struct layer perceptron_layer(struct perceptron shape, size_t index);

size_t perceptron_weight_count(struct perceptron shape);

/* For inputs of mean 0 and variance 1. */
void perceptron_randomise(struct perceptron shape, struct random *random, float *weights);

struct pass pass_create(struct arena *arena, struct perceptron shape, size_t points);

void perceptron_forward(const struct pass *pass, const float *weights, float *outputs);

/* After a forward pass: from the slope of a loss by each output, its gradient by the weights. */
void perceptron_backward(const struct pass *pass, const float *weights, const float *output_slopes, float *gradient);
