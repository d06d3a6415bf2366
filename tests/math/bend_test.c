#include "math/bend.h"
#include "support/suite.h"

#include <math.h>

enum {
	COUNT = 37
};

static const double amounts[] = { -5, -0.4, 0, 0.4, 5 };

START_TEST(undoing_a_bend_gives_the_values_back)
{
	double values[COUNT], bent[COUNT], slope;

	for (size_t i = 0; i < COUNT; i++)
		values[i] = 100 * random_normal(&test_random);

	const struct scaled_bend bend = scaled_bend_fit(amounts[_i], values, COUNT, bent, NULL);

	for (size_t i = 0; i < COUNT; i++) {
		ck_assert_double_eq_tol(scaled_bend_undo(&bend, bent[i], 0, &slope), values[i], 1e-7);
		ck_assert_double_gt(slope, 0);
	}
}

START_TEST(the_jacobian_is_the_product_of_the_slopes)
{
	double values[COUNT], bent[COUNT], log_jacobian, slope;

	for (size_t i = 0; i < COUNT; i++)
		values[i] = random_uniform(&test_random);

	const struct scaled_bend bend = scaled_bend_fit(amounts[_i], values, COUNT, bent, &log_jacobian);

	for (size_t i = 0; i < COUNT; i++) {
		scaled_bend_undo(&bend, bent[i], 0, &slope);
		log_jacobian += log(slope);
	}
	ck_assert_double_eq_tol(log_jacobian, 0, 1e-7);
}

START_TEST(the_right_amount_is_the_logarithm)
{
	const double low = 2, high = 500, value = 30, position = (value - low) / (high - low);
	double bent;

	bend_values(log(high / low), &position, 1, &bent, NULL);
	ck_assert_double_eq_tol(bent, log(value / low) / log(high / low), 1e-12);
}

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, undoing_a_bend_gives_the_values_back, 0, COUNT_OF(amounts));
	tcase_add_loop_test(tests, the_jacobian_is_the_product_of_the_slopes, 0, COUNT_OF(amounts));
	tcase_add_test(tests, the_right_amount_is_the_logarithm);
}
