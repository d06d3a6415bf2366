#include "learn/kernel.h"

#include "math/simd.h"

/* The vector exp is many times slower where it underflows. */
#define FADED 60.0

/* Replaces squared distances with the shape's value, and gives its slope in them. */
static inline void apply_shape(enum shape shape, double *restrict value, double *restrict slope, size_t count)
{
	/* NOLINTNEXTLINE(bugprone-branch-clone): clang-tidy 14 does not look inside simd loops */
	if (shape == SHAPE_GAUSSIAN) {
#pragma omp simd
		for (size_t k = 0; k < count; k++) {
			value[k] = exp(-(value[k] < FADED ? value[k] : FADED) / 2);
			slope[k] = -value[k] / 2;
		}
	} else if (shape == SHAPE_MATERN_5_2) {
#pragma omp simd
		for (size_t k = 0; k < count; k++) {
			const double reach = sqrt(5 * value[k]), decay = exp(-(reach < FADED ? reach : FADED));

			slope[k] = -5.0 / 6 * (1 + reach) * decay;
			value[k] = (1 + reach + 5.0 / 3 * value[k]) * decay;
		}
	} else {
#pragma omp simd
		for (size_t k = 0; k < count; k++) {
			const double reach = sqrt(3 * value[k]), decay = exp(-(reach < FADED ? reach : FADED));

			slope[k] = -1.5 * decay;
			value[k] = (1 + reach) * decay;
		}
	}
}

VECTORISED static void fill_row(const struct kernel *kernel, struct columns from, size_t index, struct columns to,
				size_t count, double *restrict trace)
{
	double *restrict product = trace + count, *restrict values = product + count;
	double *restrict slopes = values + kernel->blocks * count;

	for (size_t b = 0, j = 0; b < kernel->blocks; b++) {
		double *restrict squares = values + b * count;

		for (const size_t first = j; j < kernel->block_end[b]; j++) {
			const double here = from.at[j * from.stride + index], *restrict there = to.at + j * to.stride;

			for (size_t k = 0; k < count; k++)
				squares[k] = (j > first ? squares[k] : 0) + (here - there[k]) * (here - there[k]);
		}
	}
	apply_shape(kernel->shape, values, slopes, kernel->blocks * count);
	for (size_t k = 0; k < count; k++) {
		product[k] = kernel->amplitude;
		trace[k] = 0;
	}
	for (size_t b = 0; b < kernel->blocks; b++) {
		const double share = kernel->share[b], solo = kernel->solo[b];

#pragma omp simd
		for (size_t k = 0; k < count; k++) {
			product[k] *= 1 - share + share * values[b * count + k];
			trace[k] += solo * values[b * count + k];
		}
	}
	for (size_t k = 0; k < count; k++)
		trace[k] += product[k];
}

double kernel_peak(const struct kernel *kernel)
{
	double peak = kernel->amplitude;

	for (size_t b = 0; b < kernel->blocks; b++)
		peak += kernel->solo[b];
	return peak;
}

void kernel_row(const struct kernel *kernel, struct columns from, size_t index, struct columns to, size_t count,
		double *trace)
{
	fill_row(kernel, from, index, to, kernel_padded(count), trace);
}

VECTORISED static void add_gradient(const struct kernel *kernel, struct columns points, struct columns motion,
				    size_t index, const double *restrict pull, double *restrict trace,
				    struct kernel_gradient gradient)
{
	const size_t count = kernel_padded(index);

	double *restrict pulled = trace + count, by_amplitude = 0;

#pragma omp simd reduction(+ : by_amplitude)
	for (size_t k = 0; k < count; k++) {
		pulled[k] *= pull[k];
		by_amplitude += pulled[k];
	}
	*gradient.amplitude += by_amplitude;
	for (size_t b = 0, j = 0; b < kernel->blocks; b++) {
		const double share = kernel->share[b],
			     solo = kernel->solo[b], *restrict value = trace + (2 + b) * count;
		double *restrict slope = trace + (2 + kernel->blocks + b) * count, by_share = 0, by_solo = 0;

#pragma omp simd reduction(+ : by_share, by_solo)
		for (size_t k = 0; k < count; k++) {
			const double part = pulled[k] / (1 - share + share * value[k]);

			by_share += part * (value[k] - 1);
			by_solo += pull[k] * value[k];
			slope[k] *= 2 * (share * part + solo * pull[k]);
		}
		gradient.share[b] += by_share;
		gradient.solo[b] += by_solo;
		for (; j < kernel->block_end[b]; j++) {
			const double *at = points.at + j * points.stride, *moves = motion.at + j * motion.stride;
			const double here = at[index], move = moves[index];
			double by_scale = 0, by_motion = 0;

#pragma omp simd reduction(+ : by_scale, by_motion)
			for (size_t k = 0; k < count; k++) {
				const double force = slope[k] * (here - at[k]);

				by_scale += force * (here - at[k]);
				by_motion += force * (move - moves[k]);
			}
			gradient.scale[j] += by_scale;
			gradient.motion[j] += by_motion;
		}
	}
}

void kernel_row_gradient(const struct kernel *kernel, struct columns points, struct columns motion, size_t index,
			 const double *pull, double *trace, struct kernel_gradient gradient)
{
	add_gradient(kernel, points, motion, index, pull, trace, gradient);
}
