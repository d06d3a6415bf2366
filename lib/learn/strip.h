/*
 * Products of small single-precision matrices whose width is a multiple of STRIP. At these sizes sgemm spends as long
 * in copying and zeroing as in multiplying. Each row of a product is rounded alike, whatever the other rows are.
 */
#pragma once

#include "base/common.h"

enum {
	STRIP = 32
};

/* Any view of a matrix: the element in row i and column k is at[i * row_step + k * column_step]. */
struct factor {
	const float *at;
	size_t rows, columns, row_step, column_step;
};

static inline struct factor factor_of(const float *at, size_t rows, size_t columns)
{
	return (struct factor){ at, rows, columns, columns, 1 };
}

static inline struct factor factor_turned(struct factor a)
{
	return (struct factor){ a.at, a.columns, a.rows, a.column_step, a.row_step };
}

/* product = a b, where b and the product have `width` columns. Every row starts from `bias`, unless that is NULL. */
void strip_multiply(struct factor a, const float *b, size_t width, const float *bias, float *product);

/* The side may be any but 0. */
void strip_transpose(const float *square, size_t side, float *transposed);
