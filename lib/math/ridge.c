#include "math/ridge.h"

#include <math.h>
#include <string.h>

struct ridge ridge_create(struct arena *arena, size_t weights, size_t rows)
{
	const size_t size = size_min(weights, rows);

	return (struct ridge){
		.slopes = { arena_doubles(arena, weights * rows), weights, rows },
		.by_rows = rows < weights,
		.size = size,
		.gram = ARENA_NEW(arena, double, (size * size)),
		.factor = arena_doubles(arena, size * size),
		.work = arena_doubles(arena, size),
	};
}

void ridge_prepare(struct ridge *ridge)
{
	matrix_gram(ridge->slopes, ridge->by_rows ? TRANSPOSED : AS_IS, 1, 0, ridge->gram);
}

bool ridge_factor(struct ridge *ridge, double shift)
{
	const double rounding = 1e-14;

	memcpy(ridge->factor, ridge->gram, ridge->size * ridge->size * sizeof(double));
	for (size_t i = 0; i < ridge->size; i++)
		ridge->factor[i * ridge->size + i] += shift + rounding * ridge->gram[i * ridge->size + i];
	return cholesky_factor(ridge->factor, ridge->size);
}

void ridge_solve(const struct ridge *ridge, const double *residuals, double factor, double *weights)
{
	if (ridge->by_rows) {
		memcpy(ridge->work, residuals, ridge->size * sizeof(double));
		cholesky_solve(ridge->factor, ridge->size, ridge->work);
		matrix_apply(ridge->slopes, AS_IS, ridge->work, factor, 1, weights);
		return;
	}
	matrix_apply(ridge->slopes, AS_IS, residuals, factor, 0, ridge->work);
	cholesky_solve(ridge->factor, ridge->size, ridge->work);
	for (size_t i = 0; i < ridge->size; i++)
		weights[i] += ridge->work[i];
}

static void complement(double *shares, size_t count)
{
	for (size_t i = 0; i < count; i++)
		shares[i] = fmax(1 - shares[i], 1e-9);
}

void ridge_influence(struct ridge *ridge, double *fixed, double *slack, struct arena *scratch)
{
	const struct arena_mark mark = arena_mark(scratch);
	const struct matrix root = { ridge->factor, ridge->size, ridge->size };
	struct matrix product = ridge->slopes;

	product.at = arena_copy(scratch, product.at, product.rows * product.columns, sizeof(double));
	triangle_invert(root.at, ridge->size);
	if (ridge->by_rows) {
		triangle_multiply(root.at, product, TRANSPOSED);
		matrix_squares(product, AS_IS, fixed);
		matrix_squares(root, TRANSPOSED, slack);
	} else {
		triangle_multiply(root.at, product, AS_IS);
		matrix_squares(root, TRANSPOSED, fixed);
		matrix_squares(product, TRANSPOSED, slack);
		complement(fixed, product.rows);
		complement(slack, product.columns);
	}
	arena_rewind(scratch, mark);
}

struct matrix ridge_posterior_root(struct ridge *ridge)
{
	triangle_invert(ridge->factor, ridge->size);
	if (!ridge->by_rows)
		return (struct matrix){ ridge->factor, ridge->size, ridge->size };
	triangle_multiply(ridge->factor, ridge->slopes, TRANSPOSED);
	return ridge->slopes;
}
