#include "math/linear.h"

#include "math/simd.h"

#include <cblas.h>
#include <lapack.h>
#include <string.h>

/* LAPACK is column-major, so it sees the lower triangle as the upper. */
static const char LOWER[] = "U";

static enum CBLAS_TRANSPOSE blas_turn(enum orientation turn)
{
	return turn == TRANSPOSED ? CblasTrans : CblasNoTrans;
}

static int height(struct matrix a, enum orientation turn)
{
	return (int)(turn == TRANSPOSED ? a.columns : a.rows);
}

static int width(struct matrix a, enum orientation turn)
{
	return (int)(turn == TRANSPOSED ? a.rows : a.columns);
}

void linear_use_one_thread(void)
{
	openblas_set_num_threads(1);
}

double vector_dot(const double *a, const double *b, size_t count)
{
	return cblas_ddot((int)count, a, 1, b, 1);
}

void matrix_multiply(struct matrix a, enum orientation turn_a, struct matrix b, enum orientation turn_b,
		     double *product)
{
	cblas_dgemm(CblasRowMajor, blas_turn(turn_a), blas_turn(turn_b), height(a, turn_a), width(b, turn_b),
		    width(a, turn_a), 1, a.at, (int)a.columns, b.at, (int)b.columns, 0, product, width(b, turn_b));
}

void matrix_apply(struct matrix a, enum orientation turn, const double *vector, double factor, double keep,
		  double *result)
{
	/* Some OpenBLAS kernels multiply by a zero `keep`, which would let a stale NaN through. */
	if (keep == 0)
		memset(result, 0, (size_t)height(a, turn) * sizeof(*result));
	cblas_dgemv(CblasRowMajor, blas_turn(turn), (int)a.rows, (int)a.columns, factor, a.at, (int)a.columns, vector,
		    1, keep, result, 1);
}

void matrix_gram(struct matrix a, enum orientation turn, double factor, double keep, double *gram)
{
	cblas_dsyrk(CblasRowMajor, CblasLower, blas_turn(turn), height(a, turn), width(a, turn), factor, a.at,
		    (int)a.columns, keep, gram, height(a, turn));
}

VECTORISED static void add_squares(const double *restrict row, size_t count, double *restrict sums)
{
	for (size_t i = 0; i < count; i++)
		sums[i] += row[i] * row[i];
}

void matrix_squares(struct matrix a, enum orientation turn, double *squares)
{
	memset(squares, 0, (size_t)height(a, turn) * sizeof(*squares));
	for (size_t i = 0; i < a.rows; i++) {
		const double *row = a.at + i * a.columns;

		if (turn == TRANSPOSED)
			add_squares(row, a.columns, squares);
		else
			squares[i] = vector_dot(row, row, a.columns);
	}
}

bool cholesky_factor(double *lower, size_t size)
{
	const lapack_int order = (lapack_int)size;
	lapack_int status;

	LAPACK_dpotrf(LOWER, &order, lower, &order, &status);
	return status == 0 && isfinite(lower[size * size - 1]);
}

void cholesky_solve(const double *lower, size_t size, double *vector)
{
	cblas_dtrsv(CblasRowMajor, CblasLower, CblasNoTrans, CblasNonUnit, (int)size, lower, (int)size, vector, 1);
	cblas_dtrsv(CblasRowMajor, CblasLower, CblasTrans, CblasNonUnit, (int)size, lower, (int)size, vector, 1);
}

/* By halves, so that nearly all the work is in products: up to three times as fast as OpenBLAS's own way. */
static void invert_block(double *lower, lapack_int order, lapack_int stride)
{
	const lapack_int smallest = 16, upper = order / 8 * 4, rest = order - upper;
	lapack_int status;

	if (order <= smallest) {
		LAPACK_dtrtri(LOWER, "N", &order, lower, &stride, &status);
		return;
	}

	double *below = lower + (size_t)upper * (size_t)stride, *corner = below + upper;

	invert_block(lower, upper, stride);
	invert_block(corner, rest, stride);
	cblas_dtrmm(CblasRowMajor, CblasRight, CblasLower, CblasNoTrans, CblasNonUnit, rest, upper, -1, lower, stride,
		    below, stride);
	cblas_dtrmm(CblasRowMajor, CblasLeft, CblasLower, CblasNoTrans, CblasNonUnit, rest, upper, 1, corner, stride,
		    below, stride);
}

void triangle_invert(double *lower, size_t size)
{
	invert_block(lower, (lapack_int)size, (lapack_int)size);
	for (size_t i = 0; i + 1 < size; i++)
		memset(lower + i * size + i + 1, 0, (size - i - 1) * sizeof(*lower));
}

void triangle_square(double *lower, size_t size)
{
	const lapack_int order = (lapack_int)size;
	lapack_int status;

	LAPACK_dlauum(LOWER, &order, lower, &order, &status);
}

void triangle_multiply(const double *lower, struct matrix b, enum orientation turn)
{
	cblas_dtrmm(CblasRowMajor, turn == TRANSPOSED ? CblasRight : CblasLeft, CblasLower, blas_turn(turn),
		    CblasNonUnit, (int)b.rows, (int)b.columns, 1, lower, height(b, turn), b.at, (int)b.columns);
}
