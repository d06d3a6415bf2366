#include "model/stack.h"

#include "model/lineup.h"

#include <float.h>
#include <math.h>

enum {
	SWEEPS = 100
};

/* The sums of the products of members' errors, in a lower triangle. */
struct products {
	size_t count;
	double at[MOST_MEMBERS * MOST_MEMBERS];
};

static double product_of(const struct products *products, size_t a, size_t b)
{
	return products->at[size_max(a, b) * products->count + size_min(a, b)];
}

/* Moves weight between two members, as far as that lowers the error. */
static void trade(const struct products *products, size_t a, size_t b, double *weight)
{
	const double curvature =
		product_of(products, a, a) + product_of(products, b, b) - 2 * product_of(products, a, b);
	double slope = 0;

	for (size_t m = 0; m < products->count; m++)
		slope += (product_of(products, a, m) - product_of(products, b, m)) * weight[m];

	const double move = clamp(-slope / fmax(curvature, DBL_MIN), -weight[a], weight[b]);

	weight[a] += move;
	weight[b] -= move;
}

void stack_weights(struct matrix errors, const struct record *records, double *weight)
{
	struct products products = { .count = errors.columns };

	matrix_gram(errors, TRANSPOSED, 1, 0, products.at);
	/* What a member's held-out errors miss or overstate is its own, and shared with no other. */
	for (size_t m = 0; m < products.count; m++) {
		products.at[m * products.count + m] *= 1 + records[m].optimism;
		weight[m] = 1 / (double)products.count;
	}
	for (size_t sweep = 0; sweep < SWEEPS; sweep++)
		for (size_t a = 1; a < products.count; a++)
			for (size_t b = 0; b < a; b++)
				trade(&products, a, b, weight);
}
