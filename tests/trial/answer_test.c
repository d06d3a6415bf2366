#include "run/answer.h"
#include "run/trial.h"
#include "support/suite.h"

static const struct example {
	const char *printed, *results, *remark;
} EXAMPLES[] = {
	{ "y=1", "y=1\n", "" },
	{ "starting\r\n  lift = 0.5 \r\ndrag=\"a b\"\r\n", "lift=0.5 drag=a b\n", "starting" },
	{ "a=1, b=2\na=3\n", "a=3 b=2\n", "" },
	{ "step 3 of 9: residual=0.1\n=====\ny=2\n", "y=2\n", "=====" },
	{ "10%\r20%\ry=2\n", "y=2\n", "20%" },
	{ "solver 1.0\na,b\n1,\"x, y\"\n", "a=1 b=x, y\n", "" },
	{ "a,b\n1,2\nbye\n", "a=1 b=2\n", "bye" },
	{ "outcome\ngoal\n", "outcome=goal\n", "" },
	{ "reading\nsolving\ngave up\n \n", "\n", "gave up" },
	{ "\xef\xbb\xbfy=1\n", "y=1\n", "" },
	{ "\xfe\xff= 1\n", "\n", "\xfe\xff= 1" },
};

static struct answer *feed_in_random_pieces(const char *text, size_t length)
{
	struct answer *answer = answer_create(NULL);

	for (size_t at = 0, piece; at < length; at += piece) {
		piece = 1 + random_below(&test_random, length - at);
		answer_feed(answer, text + at, piece);
	}
	return answer;
}

static void check_answer(struct answer *answer, const char *results, const char *remark)
{
	struct trial trial = { 0 };
	struct buffer text = { 0 };

	ck_assert(answer_finish(answer, &trial.results));
	trial_describe_results(&trial, &text);
	ck_assert_str_eq(text.bytes, results);
	ck_assert_str_eq(answer_last_remark(answer), remark);
	buffer_release(&text);
	trial_release(&trial);
	answer_free(answer);
}

START_TEST(results_are_found_however_the_output_is_cut)
{
	const struct example *example = &EXAMPLES[_i];

	for (size_t i = 0; i < 20; i++)
		check_answer(feed_in_random_pieces(example->printed, strlen(example->printed)), example->results,
			     example->remark);
}
END_TEST

START_TEST(a_huge_line_is_passed_over)
{
	const size_t length = 3 << 20;
	char *line = memset(arena_take(test_arena, length, 1), 'x', length);
	struct answer *answer = feed_in_random_pieces(line, length);
	const char *rest = "=5\nbye\ny=1\n";

	answer_feed(answer, rest, strlen(rest));
	check_answer(answer, "y=1\n", "bye");
}
END_TEST

START_TEST(several_rows_are_no_answer)
{
	const char *text = "a,b\n1,2\n3,4\n";
	struct answer *answer = feed_in_random_pieces(text, strlen(text));
	struct fields results = { 0 };

	ck_assert(!answer_finish(answer, &results));
	fields_release(&results);
	answer_free(answer);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, results_are_found_however_the_output_is_cut, 0, COUNT_OF(EXAMPLES));
	tcase_add_test(tests, a_huge_line_is_passed_over);
	tcase_add_test(tests, several_rows_are_no_answer);
}
