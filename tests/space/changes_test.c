#include "space/changes.h"
#include "support/suite.h"

static const char *changes(const char *before, const char *after)
{
	const char *const rows[] = { before, after };
	const struct space *spaces[COUNT_OF(rows)];

	for (size_t i = 0; i < COUNT_OF(rows); i++) {
		const char *text =
			arena_format(test_arena, "name,role,type,min,max,levels\n%sz,output,real,,,\n", rows[i]);

		ASSERT_OK(spaces[i] = space_parse(test_arena, text, "space", &test_error));
	}
	return space_changes(test_arena, spaces[0], spaces[1]);
}

START_TEST(order_and_spelling_are_no_change)
{
	ck_assert_ptr_null(
		changes("x,input,real,0,1,\ng,input,choice,,,a|b\n", "g,input,choice,,,b|a\nx,input,real,0.0,1e0,\n"));
}
END_TEST

START_TEST(each_change_is_named)
{
	ck_assert_str_eq(changes("x,input,real,1,2,\n", "x,action,log,1,3,\n"),
			 "x had role input, and now has action; x had type real, and now has log; "
			 "x had max 2, and now has 3");
	ck_assert_str_eq(changes("g,input,choice,,,a|b\n", "g,input,choice,,,a|c\n"),
			 "g has lost the level 'b'; g has the new level 'c'");
	ck_assert_str_eq(changes("x,input,real,0,1,\n", "y,input,real,0,1,\ny < 0.5,constraint,,,,\n"),
			 "x is gone; y is new; it has the new constraint 'y < 0.5'");
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, order_and_spelling_are_no_change);
	tcase_add_test(tests, each_change_is_named);
}
