#include "model/stack.h"
#include "support/suite.h"

enum {
	ROWS = 4000,
	MEMBERS = 4
};

/* All share the noise. Two err apart, by 1 and by 2; the third doubles the second's error, and the fourth repeats that.
 */
static void stack_four(double first_optimism, double *weight)
{
	const struct matrix errors = { arena_doubles(test_arena, (size_t)ROWS * MEMBERS), ROWS, MEMBERS };
	const struct record records[MEMBERS] = { { .optimism = first_optimism } };

	for (double *row = errors.at; row < errors.at + (size_t)ROWS * MEMBERS; row += MEMBERS) {
		const double noise = random_normal(&test_random) / 2, second = 2 * random_normal(&test_random);

		row[0] = noise + random_normal(&test_random);
		row[1] = noise + second;
		row[2] = row[3] = noise + 2 * second;
	}
	stack_weights(errors, records, weight);
	ck_assert_double_eq_tol(weight[0] + weight[1], 1, 1e-9);
	ck_assert(weight[2] == 0 && weight[3] == 0);
}

START_TEST(members_that_err_apart_are_weighed_by_their_precision)
{
	double weight[MEMBERS];

	stack_four(0, weight);
	ck_assert_double_eq_tol(weight[0], 0.8, 0.03);
}

START_TEST(a_member_that_is_better_than_it_looks_gains_weight)
{
	double weight[MEMBERS];

	stack_four(-0.6, weight);
	ck_assert_double_eq_tol(weight[0], 4 / 4.25, 0.03);
}

void add_tests(TCase *tests)
{
	tcase_add_test(tests, members_that_err_apart_are_weighed_by_their_precision);
	tcase_add_test(tests, a_member_that_is_better_than_it_looks_gains_weight);
}
