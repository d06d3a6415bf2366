/* Dense linear algebra on row-major matrices. A symmetric or triangular matrix is held in its lower triangle. */
#pragma once

#include "base/common.h"

struct matrix {
	double *at;
	size_t rows, columns;
};

enum orientation {
	AS_IS,
	TRANSPOSED
};

/* hone runs whole members side by side, which is faster than splitting their small products. */
void linear_use_one_thread(void);

double vector_dot(const double *a, const double *b, size_t count);

/* product = a b, each turned as asked. */
void matrix_multiply(struct matrix a, enum orientation turn_a, struct matrix b, enum orientation turn_b,
		     double *product);

/* result = factor * a vector + keep * result */
void matrix_apply(struct matrix a, enum orientation turn, const double *vector, double factor, double keep,
		  double *result);

/* gram = factor * a a' + keep * gram, with a turned as asked. */
void matrix_gram(struct matrix a, enum orientation turn, double factor, double keep, double *gram);

/* The sum of squares of each row, or of each column if turned. */
void matrix_squares(struct matrix a, enum orientation turn, double *squares);

/* Replaces a symmetric matrix with its Cholesky factor L. False if it is not positive definite. */
MUST_USE bool cholesky_factor(double *lower, size_t size);

/* Replaces the vector with (L L')^-1 vector. */
void cholesky_solve(const double *lower, size_t size, double *vector);

/* Replaces L with its inverse R, and clears the upper triangle. */
void triangle_invert(double *lower, size_t size);

/* Replaces R with R' R. */
void triangle_square(double *lower, size_t size);

/* Replaces b with R b, or if turned with b R'. */
void triangle_multiply(const double *lower, struct matrix b, enum orientation turn);
