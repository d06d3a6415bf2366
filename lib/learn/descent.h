/*
 * How a perceptron's weights follow noisy gradients: by Kingma and Ba's Adam, taken along the principal axes of each
 * layer's recent gradients (SOAP, of Vyas and others, 2024). It needs under half the steps of Adam alone.
 */
#pragma once

#include "learn/perceptron.h"

struct descent;

struct descent *descent_create(struct arena *arena, struct perceptron shape);

/* Moves the weights by about `rate` at most along each axis. Uses up the gradient. */
void descent_step(struct descent *descent, float *gradient, double rate, float *weights);
