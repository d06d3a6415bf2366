/*
 * How alike two points are, for a Gaussian process. With v the shape's value at the distance within a block of
 * features, it is amplitude * product(1 - share + share * v) + sum(solo * v) over the blocks. One block with a share
 * of 1 is the usual kernel. With a block for each input, its share says how far the input interacts with others, and
 * its solo how much it adds by itself.
 */
#pragma once

#include "base/common.h"

enum shape {
	SHAPE_GAUSSIAN,
	SHAPE_MATERN_5_2,
	SHAPE_MATERN_3_2
};

struct kernel {
	enum shape shape;
	size_t blocks;
	const size_t *block_end; /* block b ends before this feature */
	const double *share, *solo;
	double amplitude;
};

/* Points as rows of one feature each, already divided by its length, and padded to kernel_padded(count). */
struct columns {
	double *at;
	size_t stride;
};

/* Whole vectors are faster than ragged ends. */
static inline size_t kernel_padded(size_t count)
{
	return (count + 3) / 4 * 4;
}

/* The size of the trace that kernel_row leaves for kernel_row_gradient. */
static inline size_t kernel_trace_size(const struct kernel *kernel, size_t count)
{
	return (2 * kernel->blocks + 2) * kernel_padded(count);
}

/* The kernel between a point and itself. */
double kernel_peak(const struct kernel *kernel);

/* The kernel between point `index` of `from` and the first `count` of `to`, at the start of the trace. */
void kernel_row(const struct kernel *kernel, struct columns from, size_t index, struct columns to, size_t count,
		double *trace);

/* Sums of derivatives: by the amplitude's logarithm, by each block's share and solo, and by scaling and moving a
 * feature. */
struct kernel_gradient {
	double *amplitude, *share, *solo, *scale, *motion;
};

/*
 * Adds the gradient of the sum of pull[k] * kernel(point index, point k) over k below `index`. `pull` is padded with
 * zeros, and the trace is used up.
 */
void kernel_row_gradient(const struct kernel *kernel, struct columns points, struct columns motion, size_t index,
			 const double *pull, double *trace, struct kernel_gradient gradient);
