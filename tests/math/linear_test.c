#include "math/linear.h"
#include "support/suite.h"

/* Either side of where the inverse is split. */
static const size_t sizes[] = { 1, 2, 16, 17, 23, 33, 70 };

START_TEST(a_triangle_times_its_inverse_is_the_identity)
{
	const size_t size = sizes[_i];
	const struct matrix lower = { ARENA_NEW(test_arena, double, (size * size)), size, size };

	for (size_t i = 0; i < size; i++)
		for (size_t k = 0; k <= i; k++)
			lower.at[i * size + k] = k < i ? random_normal(&test_random) / (double)size : 1 + (double)i;

	double *inverse = arena_copy(test_arena, lower.at, size * size, sizeof(double));

	triangle_invert(inverse, size);
	triangle_multiply(inverse, lower, AS_IS);
	for (size_t i = 0; i < size * size; i++)
		ck_assert_double_eq_tol(lower.at[i], i / size == i % size, 1e-12);
}

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, a_triangle_times_its_inverse_is_the_identity, 0, COUNT_OF(sizes));
}
