#include "learn/strip.h"

#include "math/simd.h"

#include <cblas.h>

enum {
	TILE_ROWS = 4
};

/* Sanitizers would make the tiles a hundred times slower. Like BLAS they go unchecked, and a test guards their ends. */
#define UNCHECKED __attribute__((no_sanitize("address", "undefined")))
#define INLINED UNCHECKED static inline __attribute__((always_inline))

struct multiplication {
	struct factor a;
	const float *b, *bias;
	float *product;
	size_t width;
};

INLINED void add_scaled(float *restrict sums, float scale, const float *restrict values, size_t count)
{
#pragma omp simd
	for (size_t j = 0; j < count; j++)
		sums[j] += scale * values[j];
}

INLINED void copy(float *restrict to, const float *restrict from, size_t count)
{
#pragma omp simd
	for (size_t j = 0; j < count; j++)
		to[j] = from[j];
}

/* A tile of the product stays in registers. One that overhangs the last row repeats its first. */
INLINED void multiply_tile(struct multiplication job, size_t top, size_t left, size_t columns)
{
	static const float no_bias[STRIP];
	float tile[TILE_ROWS][STRIP];
	size_t rows[TILE_ROWS];

#pragma GCC unroll 4
	for (size_t i = 0; i < TILE_ROWS; i++) {
		rows[i] = top + i < job.a.rows ? top + i : top;
		copy(tile[i], job.bias ? job.bias + left : no_bias, columns);
	}
	for (size_t k = 0; k < job.a.columns; k++) {
#pragma GCC unroll 4
		for (size_t i = 0; i < TILE_ROWS; i++)
			add_scaled(tile[i], job.a.at[rows[i] * job.a.row_step + k * job.a.column_step],
				   job.b + k * job.width + left, columns);
	}
#pragma GCC unroll 4
	for (size_t i = 0; i < TILE_ROWS; i++)
		copy(job.product + rows[i] * job.width + left, tile[i], columns);
}

INLINED void multiply_by_tiles(struct multiplication job, size_t columns)
{
	for (size_t top = 0; top < job.a.rows; top += TILE_ROWS)
		for (size_t left = 0; left < job.width; left += columns)
			multiply_tile(job, top, left, columns);
}

static bool has_wide_vectors(void)
{
#ifdef __x86_64__
	return __builtin_cpu_supports("avx512vl");
#else
	return false;
#endif
}

/* Eight vectors of sums keep the multipliers busy. */
UNCHECKED VECTORISED static void multiply(const struct multiplication *job)
{
	if (has_wide_vectors())
		multiply_by_tiles(*job, STRIP);
	else
		multiply_by_tiles(*job, STRIP / 2);
}

void strip_multiply(struct factor a, const float *b, size_t width, const float *bias, float *product)
{
	multiply(&(struct multiplication){ a, b, bias, product, width });
}

void strip_transpose(const float *square, size_t side, float *transposed)
{
	cblas_somatcopy(CblasRowMajor, CblasTrans, (int)side, (int)side, 1, square, (int)side, transposed, (int)side);
}
