#include "learn/descent.h"

#include "learn/strip.h"
#include "math/simd.h"

#include <cblas.h>
#include <lapack.h>
#include <string.h>

/* Finding axes costs as much as fifty steps, so it is done at doubling intervals, and from a sample of gradients. */
enum {
	FIRST_REALIGNMENT = 20,
	LONGEST_INTERVAL = 400,
	STEPS_PER_SAMPLE = 8,
	WORK_PER_AXIS = 40 /* room for LAPACK to work in blocks */
};

static const float MOMENTUM_MEMORY = 0.9F, POWER_MEMORY = 0.97F, LEAST_POWER = 1e-20F;
static const float SPREAD_MEMORY = 0.3F; /* from one realignment to the next */

/* The principal axes of the rows or of the columns of a layer's gradients. All three matrices are square. */
struct axes {
	size_t count;
	float *spread, *as_rows, *as_columns;
};

/* The first layer has no axes of its sources: inputs may be many, and each alone is already a telling direction. */
struct frame {
	struct layer layer;
	struct axes sources, units;
};

struct descent {
	struct perceptron shape;
	size_t steps, next_realignment;
	struct frame frames[PERCEPTRON_MAX_DEPTH];
	float *momentum, *power; /* along the axes */
	float *spare, *work;
};

enum direction {
	ONTO_AXES,
	BACK
};

static struct axes axes_create(struct arena *arena, size_t count)
{
	const struct axes axes = { count, ARENA_NEW(arena, float, (count * count)),
				   ARENA_NEW(arena, float, (count * count)), ARENA_NEW(arena, float, (count * count)) };

	for (size_t i = 0; i < count; i++)
		axes.as_rows[i * count + i] = axes.as_columns[i * count + i] = 1;
	return axes;
}

struct descent *descent_create(struct arena *arena, struct perceptron shape)
{
	const size_t count = perceptron_weight_count(shape);
	struct descent descent = { .shape = shape,
				   .next_realignment = FIRST_REALIGNMENT,
				   .momentum = ARENA_NEW(arena, float, count),
				   .power = ARENA_NEW(arena, float, count),
				   .spare = ARENA_NEW(arena, float, count),
				   .work = ARENA_NEW(arena, float, ((1 + WORK_PER_AXIS) * (shape.width + 1))) };

	for (size_t index = 0; index < shape.depth; index++)
		descent.frames[index] =
			(struct frame){ perceptron_layer(shape, index), axes_create(arena, index ? shape.width + 1 : 0),
					axes_create(arena, shape.width) };
	return arena_copy(arena, &descent, 1, sizeof(descent));
}

/* `values` has one for each weight. Those of the output stay as they are. */
static void rotate(const struct descent *descent, float *values, enum direction direction)
{
	const size_t width = descent->shape.width;

	for (const struct frame *frame = descent->frames; frame < descent->frames + descent->shape.depth; frame++) {
		const float *left = direction == BACK ? frame->sources.as_columns : frame->sources.as_rows;
		const float *right = direction == BACK ? frame->units.as_rows : frame->units.as_columns;
		const size_t rows = frame->layer.sources + 1;
		float *own = values + frame->layer.offset;

		strip_multiply(factor_of(own, rows, width), right, width, NULL, descent->spare);
		if (frame->sources.count)
			strip_multiply(factor_of(left, rows, rows), descent->spare, width, NULL, own);
		else
			memcpy(own, descent->spare, rows * width * sizeof(*own));
	}
}

static void add_to_spreads(const struct descent *descent, const float *gradient)
{
	const int width = (int)descent->shape.width;

	for (const struct frame *frame = descent->frames; frame < descent->frames + descent->shape.depth; frame++) {
		const float *own = gradient + frame->layer.offset;
		const int rows = (int)frame->layer.sources + 1;

		cblas_ssyrk(CblasRowMajor, CblasLower, CblasTrans, width, rows, 1, own, width, 1, frame->units.spread,
			    width);
		if (frame->sources.count)
			cblas_ssyrk(CblasRowMajor, CblasLower, CblasNoTrans, rows, width, 1, own, width, 1,
				    frame->sources.spread, rows);
	}
}

/* If LAPACK fails, the old axes will do. */
static void find_axes(const struct axes *axes, float *work)
{
	const lapack_int count = (lapack_int)axes->count, work_size = WORK_PER_AXIS * count;
	lapack_int status;

	memcpy(axes->as_rows, axes->spread, axes->count * axes->count * sizeof(float));
	LAPACK_ssyev("V", "U", &count, axes->as_rows, &count, work, work + count, &work_size, &status);
	if (status == 0)
		strip_transpose(axes->as_rows, axes->count, axes->as_columns);
	else
		strip_transpose(axes->as_columns, axes->count, axes->as_rows);
	for (size_t i = 0; i < axes->count * axes->count; i++)
		axes->spread[i] *= SPREAD_MEMORY;
}

/* The axes come in order of their spread, so the power along each stays about right. */
static void realign(struct descent *descent)
{
	rotate(descent, descent->momentum, BACK);
	for (size_t index = 0; index < descent->shape.depth; index++) {
		if (descent->frames[index].sources.count)
			find_axes(&descent->frames[index].sources, descent->work);
		find_axes(&descent->frames[index].units, descent->work);
	}
	rotate(descent, descent->momentum, ONTO_AXES);
	descent->next_realignment += size_min(descent->steps, LONGEST_INTERVAL);
}

/* Replaces the gradient with Adam's move for a rate of 1. */
VECTORISED static void find_move(float *restrict gradient, float *restrict momentum, float *restrict power,
				 size_t count)
{
	for (size_t i = 0; i < count; i++) {
		momentum[i] += (1 - MOMENTUM_MEMORY) * (gradient[i] - momentum[i]);
		power[i] += (1 - POWER_MEMORY) * (gradient[i] * gradient[i] + LEAST_POWER - power[i]);
		gradient[i] = momentum[i] / sqrtf(power[i]);
	}
}

void descent_step(struct descent *descent, float *gradient, double rate, float *weights)
{
	const size_t count = perceptron_weight_count(descent->shape);

	if (descent->steps++ % STEPS_PER_SAMPLE == 0)
		add_to_spreads(descent, gradient);
	if (descent->steps == descent->next_realignment)
		realign(descent);
	rotate(descent, gradient, ONTO_AXES);
	find_move(gradient, descent->momentum, descent->power, count);
	rotate(descent, gradient, BACK);

	const double steps = (double)descent->steps;
	const double unbiased = sqrt(1 - pow(POWER_MEMORY, steps)) / (1 - pow(MOMENTUM_MEMORY, steps));

	cblas_saxpy((int)count, (float)(-rate * unbiased), gradient, 1, weights, 1);
}
