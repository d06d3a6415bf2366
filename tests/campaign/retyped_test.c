#include "campaign/retyped.h"
#include "support/suite.h"

#include <math.h>

START_TEST(a_rounded_number_is_the_same_and_another_is_not)
{
	for (int i = 0; i < 1000; i++) {
		const double value = random_normal(&test_random) * pow(10, i % 13 - 6);
		const char *exact = arena_format(test_arena, "%.17g", value);

		ck_assert(retyped_same(arena_format(test_arena, "%.*f", i % 7, value), exact));
		ck_assert(retyped_same(arena_format(test_arena, "%.*E", i % 15, value), exact));
		ck_assert(!retyped_same(arena_format(test_arena, "%.3E", value * 1.01), exact));
	}
	ck_assert(retyped_same("TRUE", "1"));
	ck_assert(retyped_same(" dmf", "DMF"));
	ck_assert(!retyped_same("3", "2"));
}
END_TEST

START_TEST(only_text_that_a_spreadsheet_would_convert_is_guarded)
{
	static const char *const guarded[] = { "=A1", " =A1", "+",    "-OH",	"@x",	"'a",
					       "1-2", "3/4",  "-1+2", "MARCH1", "Oct-4" };
	static const char *const plain[] = { "", "-1.5", "1e-3", "12", "a=b", "1,4-dioxane", "octanol", "K2CO3" };

	for (size_t i = 0; i < COUNT_OF(guarded); i++)
		ck_assert_str_eq(retyped_guard(test_arena, guarded[i]), arena_format(test_arena, "'%s", guarded[i]));
	for (size_t i = 0; i < COUNT_OF(plain); i++)
		ck_assert_str_eq(retyped_guard(test_arena, plain[i]), plain[i]);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, a_rounded_number_is_the_same_and_another_is_not);
	tcase_add_test(tests, only_text_that_a_spreadsheet_would_convert_is_guarded);
}
