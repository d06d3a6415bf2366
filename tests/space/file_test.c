#include "space/encode.h"
#include "support/suite.h"

#define HEADER "name,role,type,min,max,levels\n"

static const char every_kind[] = HEADER "x,input,real,-1,1,\n"
					"re,input,log,100,10000,\n"
					"legs,input,int,2,6,\n"
					"wait,action,real,90,120,90|105|120\n"
					"gait,input,choice,,,walk|trot|run\n"
					"wet,input,bool,,,\n"
					"far,output,real,,,\n"
					"how,output,choice,,,\n"
					"wear,cost,real,,,\n"
					"trust,weight,real,,,\n"
					"x + legs <= 5,constraint,,,,\n";

static struct space *parse(const char *text)
{
	return space_parse(test_arena, text, "space.csv", &test_error);
}

static const char *format(const struct space *space)
{
	struct buffer text = { 0 };

	ASSERT_OK(space);
	space_format(space, &text);

	const char *copy = arena_text(test_arena, text.bytes);

	buffer_release(&text);
	return copy;
}

START_TEST(a_clean_file_is_its_own_clean_form)
{
	const struct space *space = parse(every_kind);

	ck_assert_str_eq(format(space), every_kind);
	ck_assert_uint_eq(space->input_count, 6);
	ck_assert_uint_eq(space->output_count, 2);
	ck_assert_uint_eq(space->cost, 8);
	ck_assert_uint_eq(space->weight, 9);
	ck_assert_uint_eq(space_action_count(space), 1);
	ck_assert_uint_eq(space_find(space, "GAIT"), 4);
}

START_TEST(an_untidy_file_means_the_same)
{
	const char *clean =
		HEADER "x,input,real,0.5,2,\ng,input,choice,,,a|b\ny,output,real,,,\nx < 1,constraint,,,,\n";

	ck_assert_str_eq(format(parse("Role;Unit;Name;Max;Min;Levels\r\nOUTPUT;m;y;NA;NA;NA\r\n;;x < 1;;;\r\n"
				      " Input ;s;x;2;0,5;\r\ninput;;g;;; a | b |\r\n")),
			 clean);
}

START_TEST(any_level_survives_the_clean_form)
{
	static const char *const levels[] = { "a|b", "N\\", "c\\|d", "|", "say \"1,5\"", "NA", "1,5", "x;y" };

	for (size_t first = 0; first < COUNT_OF(levels); first++) {
		struct space *space = parse(HEADER "y,output,choice,,,\n");

		for (size_t count = 1; first + count <= COUNT_OF(levels); count++) {
			ck_assert(variable_add_level(test_arena, space->variables, levels[first + count - 1]));

			const struct space *again = parse(format(space));

			ASSERT_OK(again);
			ck_assert_uint_eq(again->variables->level_count, count);
			for (size_t i = 0; i < count; i++)
				ck_assert_str_eq(again->variables->levels[i], levels[first + i]);
		}
	}
}

START_TEST(a_fault_is_named_with_its_place)
{
	static const char *const cases[][2] = {
		{ "x,input,real,2,1,", "space.csv, line 2, column min: min (2) is above max (1)" },
		{ "x,input,real,0,,", "column max: 'x' needs a finite min and max" },
		{ "x,input,real,0,inf,", "column max" },
		{ "x,input,real,0,ten,", "column max: 'ten' is not a number" },
		{ "x,input,log,0,1,", "column min: a log scale cannot hold 0" },
		{ "x,input,int,0,2.5,", "column max: an int is a whole number" },
		{ "x,inptu,real,0,1,", "did you mean input?" },
		{ "x,input,float,0,1,", "column type: the type must be real, log, int, bool or choice" },
		{ ",input,real,0,1,", "the name is blank" },
		{ "x,input,choice,,,", "needs levels" },
		{ "x,input,choice,,,a|b|a", "'a' is listed twice" },
		{ "x,input,choice,,,a||b", "a level is blank" },
		{ "x,input,choice,,,\"a,b\"", "separate the levels with bars" },
		{ "x,input,choice,0,1,a|b", "a choice has no min or max" },
		{ "x,input,real,,,1|high", "'high' is not a number" },
		{ "x,input,real,0,1,0|2", "2 lies outside min and max" },
		{ "x,input,bool,,,hot|cold", "use the type choice" },
		{ "y,output,real,,,1|2", "a measured number has no levels" },
		{ "c,cost,bool,,,", "a cost is a number" },
		{ "c,cost,real,,,\nd,cost,real,,,", "line 3, column role: 'c' is the cost already" },
		{ "x,input,real,0,1,\nx,output,real,,,", "line 3, column name: 'x' is listed twice" },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++)
		ASSERT_FAILS(parse(arena_format(test_arena, HEADER "%s\n", cases[i][0])), cases[i][1]);
	ASSERT_FAILS(parse("name,role,level\ng,input,a|b\n"), "did you mean levels?");
	ASSERT_FAILS(parse("x,y\n1,2\n"), "no column 'name'");
}

START_TEST(the_limits_hold)
{
	const char *inputs = HEADER, *levels = "";

	for (int i = 0; i < SPACE_MAX_INPUTS; i++)
		inputs = arena_format(test_arena, "%sx%d,input,bool,,,\n", inputs, i);
	for (int i = 0; i < SPACE_MAX_LEVELS; i++)
		levels = arena_format(test_arena, "%sl%d|", levels, i);
	ASSERT_OK(parse(inputs));
	ASSERT_FAILS(parse(arena_format(test_arena, "%sz,action,bool,,,\n", inputs)), "501 inputs");
	ASSERT_FAILS(parse(arena_format(test_arena, HEADER "g,input,,,,%smore\n", levels)), "more than 1000 levels");
	ASSERT_FAILS(parse(arena_format(test_arena, HEADER "g,input,,,,%s\nh,input,,,,%s\nx,input,bool,,,\n", levels,
					levels)),
		     "2001 features");
}

START_TEST(a_value_and_its_position_lead_to_each_other)
{
	const struct space *space = parse(every_kind);

	for (size_t i = 0; i < space->input_count; i++) {
		const struct variable *variable = &space->variables[i];

		ck_assert_double_eq(variable_at(variable, 0), variable->min);
		ck_assert_double_eq(variable_at(variable, 1), variable->max);
		for (int trial = 0; trial < 50; trial++) {
			const double value = variable_at(variable, random_uniform(&test_random));

			ck_assert_double_eq_tol(variable_at(variable, variable_position(variable, value)), value, 1e-9);
		}
	}
	ck_assert_double_eq(variable_at(&space->variables[1], 0.5), 1000);
	ck_assert_double_eq(variable_at(&space->variables[3], 0.4), 105);
}

START_TEST(points_are_encoded_from_0_to_1)
{
	const struct space *space = parse(every_kind);
	const double point[] = { 2, 1000, 3, 105, 2, 1 }, expected[] = { 1.5, 0.5, 0.25, 0.5, 0, 0, 1, 1 };
	double features[COUNT_OF(expected)];

	ck_assert_uint_eq(encode_width(space), COUNT_OF(expected));
	encode_point(space, point, features);
	for (size_t i = 0; i < COUNT_OF(expected); i++)
		ck_assert_double_eq_tol(features[i], expected[i], 1e-12);
	encode_point(parse(HEADER "a,input,real,7,7,\nb,input,real,-1e308,1e308,\n"), (double[]){ 7, 0 }, features);
	ck_assert_double_eq(features[0], 0.5);
	ck_assert_double_eq(features[1], 0.5);
}

void add_tests(TCase *tests)
{
	tcase_add_test(tests, a_clean_file_is_its_own_clean_form);
	tcase_add_test(tests, an_untidy_file_means_the_same);
	tcase_add_test(tests, any_level_survives_the_clean_form);
	tcase_add_test(tests, a_fault_is_named_with_its_place);
	tcase_add_test(tests, the_limits_hold);
	tcase_add_test(tests, a_value_and_its_position_lead_to_each_other);
	tcase_add_test(tests, points_are_encoded_from_0_to_1);
}
