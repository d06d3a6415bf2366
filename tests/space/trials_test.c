#include "space/trials.h"
#include "support/suite.h"

#include <math.h>

#define SPACE                                                                                                          \
	"name,role,type,min,max,levels\nn,input,int,0,9,\nheat,input,choice,,,90|NA|high\n"                            \
	"y,output,log,,,\nkind,output,choice,,,a\nwear,cost,real,,,\n"

static struct reader *open_text(const char *text)
{
	struct reader *reader = reader_open_text(text, strlen(text), "trials.csv", &test_error);

	ASSERT_OK(reader);
	return reader;
}

static struct trials *read_trials(const char *text)
{
	struct reader *reader = open_text(text);
	struct trials *trials =
		trials_read(test_arena, space_parse(test_arena, SPACE, "", &test_error), reader, &test_error);

	reader_close(reader);
	return trials;
}

/* The inferred variables as NAME:TYPE, with y the output; NULL after an error. */
static const char *infer(const char *text)
{
	static const char *const outputs[] = { "y" }, *const types[] = { "real", "log", "int", "bool", "choice" };
	const struct space_hints hints = { .outputs = outputs, .output_count = 1 };
	struct reader *reader = open_text(text);
	struct trials *trials = trials_infer(test_arena, &hints, reader, &test_error);
	const char *found = trials ? "" : NULL;

	for (size_t i = 0; trials && i < trials->space->count; i++)
		found = arena_format(test_arena, "%s%s%s:%s", found, i ? " " : "", trials->space->variables[i].name,
				     types[trials->space->variables[i].type]);
	trials_free(trials);
	reader_close(reader);
	return found;
}

START_TEST(rows_become_numbers)
{
	struct trials *trials = read_trials("Kind,y,HEAT,n,wear,trial_status,trial_id\n"
					    "b,2,90.0,1,3,ok,t1\n"
					    "junk,junk,NA,2,4,timeout,t2\n"
					    "a,1,high,,5,ok,t3\n"
					    " B ,NA, High ,3,,ok,\n");
	const double expected[] = { 1, 0, 2, 1, 3, 2, 1, NAN, NAN, 4, 3, 2, NAN, 1, NAN };

	ASSERT_OK(trials);
	ck_assert_uint_eq(trials->rows, 3);
	ck_assert_uint_eq(trials->skipped, 1);
	for (size_t i = 0; i < COUNT_OF(expected); i++)
		ck_assert_msg(isnan(expected[i]) ? isnan(trials->values[i]) : trials->values[i] == expected[i], "%zu",
			      i);
	ck_assert(!trials->failed[0] && trials->failed[1] && !trials->failed[2]);
	ck_assert(trials->ids[0] && trials->ids[0] != trials->ids[1] && !trials->ids[2]);
	ck_assert_uint_eq(trials->space->variables[3].level_count, 2);
	trials_free(trials);
}

START_TEST(cells_that_do_not_fit_are_refused)
{
	ASSERT_FAILS(read_trials("n,heat,y\n1,90,1\n"), "no column 'kind'");
	ASSERT_FAILS(read_trials("n,heat,y,kind\n1.5,90,1,a\n"), "line 2, column n: 1.5 is not a whole number");
	ASSERT_FAILS(read_trials("n,heat,y,kind\n1,low,1,a\n"), "'low' is not one of the levels 90|NA|high");
	ASSERT_FAILS(read_trials("n,heat,y,kind\n1,90,0,a\n"), "column y: a log scale cannot hold 0");
	ASSERT_FAILS(read_trials("n,heat,y,kind,wear\n1,90,1,a,-1\n"), "a cost cannot be negative");
}

START_TEST(types_are_inferred)
{
	static const char *const cases[][2] = {
		{ "x,g,on,y\n1,a,yes,1.5\n5,b,no,2\n2,a,no,NA\n", "x:real g:choice on:bool y:real" },
		{ "x,y\n1,0\n5,1\n", "x:real y:bool" },
		{ "x,y\n1,0\n5,0\n", "x:real y:real" },
		{ "x,y\n1,Yes\n5,yes\n", "x:real y:bool" },
		{ "x,y\n1,fire\n5,smoke\n", "x:real y:choice" },
		{ "sex,y\nF,1\nN,2\nF,3\n", "sex:choice y:real" },
		{ "x,y,trial_status\n1,crashed,failed\n2,crashed,failed\n5,3,ok\n", "x:real y:real" },
		{ "x,y\n", "x:real y:real" },
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++)
		ck_assert_pstr_eq(infer(cases[i][0]), cases[i][1]);
}

START_TEST(what_is_no_input_is_left_out)
{
	static const char *const cases[] = {
		",x,y\n7,1,1.5\n3,2,2\n",
		"Unnamed: 0,x,run,sample_id,y\n0,1,4,11,1.5\n1,2,5,12,2\n",
		"k,x,y\n1,1,5\n2,1,5\n3,2,5\n4,2,5\n5,3,5\n6,3,5\n7,4,5\n8,4,5\n",
		"x,y,trial_seconds,y_sd,z_pred,z_noise,miss,error_size\n1,1.5,1,1,1,1,1,1\n",
		"when,x,y\n2024-01-01 10:00,1,1.5\n2024-01-01 10:05,2,2\n",
		"x,y,notes\n1,1.5,redo\n2,2,redo\n3,2,\n4,2,\n5,2,\n",
		"x,y\n1,5\n2,5\n3,5\n4,5\n5,5\n6,5\n7,5\n8,5\n",
	};

	for (size_t i = 0; i < COUNT_OF(cases); i++)
		ck_assert_pstr_eq(infer(cases[i]), "x:real y:real");
	ck_assert_pstr_eq(infer("sensor_noise,y\n1,1.5\n"), "sensor_noise:real y:real");
}

START_TEST(stray_text_does_not_make_a_choice)
{
	ASSERT_FAILS(infer("x,y\n1,1\n2,2\noops,3\n2,4\n"), "line 4, column x: 'oops' is not a number");
	ASSERT_FAILS(infer("x,y\n1,0\n2,1\n3,oops\n"), "line 4, column y");
	ASSERT_FAILS(infer("x,y\n1,<5\n2,<5\n3,7\n"), "line 2, column y");
	ASSERT_FAILS(infer("notes,y\na,1\nb,2\n"), "no column looks like an input");
}

void add_tests(TCase *tests)
{
	tcase_add_test(tests, rows_become_numbers);
	tcase_add_test(tests, cells_that_do_not_fit_are_refused);
	tcase_add_test(tests, types_are_inferred);
	tcase_add_test(tests, what_is_no_input_is_left_out);
	tcase_add_test(tests, stray_text_does_not_make_a_choice);
}
