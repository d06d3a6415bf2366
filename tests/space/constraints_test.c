#include "space/constraints.h"
#include "support/suite.h"

#include <math.h>

static struct space *constrain(const char *text)
{
	return space_parse(
		test_arena,
		arena_format(test_arena,
			     "name,role,type,min,max,levels\na,input,real,0,1,\nb,action,real,0,1,\n"
			     "a (°C),input,real,0,99,\ngait,input,choice,,,walk|walk fast|trot\ny,output,real,,,\n"
			     "\"%s\",constraint,,,,\n",
			     text),
		"space.csv", &test_error);
}

static bool allows(const char *text, double a, double b)
{
	const struct space *space = constrain(text);

	ASSERT_OK(space);

	struct constraints *constraints = constraints_create(space);
	const bool allowed = constraints_allow(constraints, (double[]){ a, b, 40, 1 });

	constraints_free(constraints);
	return allowed;
}

START_TEST(constraints_mean_what_they_say)
{
	static const char *const holding[] = {
		"a + b <= 0.3",
		"a+b==0.3",
		"A < B",
		"a != b",
		"-a > -b",
		"2*a >= b && b ≤ 1",
		"a > 1 or b < 1",
		"max(a, b) > 1.5e-1",
		"sqrt(a**2 + b^2) < pi",
		"a (°C) > 100 * a",
		"gait == walk fast",
		"gait != 'walk'",
		"gait == trot || (a < b and a < 1)",
		"(a < b) + (b < a) == 1",
	};
	static const char *const failing[] = { "a + b < 0.3",  "a + b > 0.3",	 "a + b != 0.3", "a >= b",
					       "gait == walk", "a < b && b < a", "sqrt(-a) < 1" };

	for (size_t i = 0; i < COUNT_OF(holding); i++)
		ck_assert_msg(allows(holding[i], 0.1, 0.2), "%s", holding[i]);
	for (size_t i = 0; i < COUNT_OF(failing); i++)
		ck_assert_msg(!allows(failing[i], 0.1, 0.2), "%s", failing[i]);
	ck_assert(!allows("a != 1", NAN, 0));
}

START_TEST(what_would_be_misread_is_refused)
{
	static const char *const cases[][2] = {
		{ "a=5", "space.csv, line 7, column name: one = is no comparison" },
		{ "a<1,5", "a comma is neither" },
		{ "0 < a < 1", "cannot be chained" },
		{ "a + b", "is a comparison" },
		{ "gaitt == walk", "no input 'gaitt'; did you mean gait?" },
		{ "y < 1", "not known before a trial" },
		{ "gait < 2", "only be compared with a level" },
		{ "gait == run", "a level of 'gait'" },
		{ "gait ==", "cannot make sense" },
		{ "a < 1 & b < 1", "no operator" },
		{ "(a < 1", "cannot make sense" },
		{ "a < 1 000", "cannot make sense" },
		{ "2a < 1", "cannot make sense" },
		{ "nosuch(a) < 1", "cannot make sense" },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++)
		ASSERT_FAILS(constrain(cases[i][0]), cases[i][1]);
}

void add_tests(TCase *tests)
{
	tcase_add_test(tests, constraints_mean_what_they_say);
	tcase_add_test(tests, what_would_be_misread_is_refused);
}
