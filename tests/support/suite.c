#include "support/suite.h"

#include <stdlib.h>
#include <string.h>

enum {
	TIMEOUT_SECONDS = 240 /* only against a hang: no test is timed */
};

struct arena *test_arena;
struct random test_random;
struct error test_error;

bool test_error_says(const char *words)
{
	return strstr(test_error.message, words) != NULL;
}

static void set_up(void)
{
	test_arena = arena_create();
	test_random = random_stream(1, 0);
	test_error = (struct error){ 0 };
}

static void tear_down(void)
{
	arena_free(test_arena);
}

int main(int argc, char **argv)
{
	Suite *suite = suite_create(argc ? argv[0] : "hone");
	TCase *tests = tcase_create("all");

	tcase_add_checked_fixture(tests, set_up, tear_down);
	tcase_set_timeout(tests, TIMEOUT_SECONDS);
	add_tests(tests);
	suite_add_tcase(suite, tests);

	SRunner *runner = srunner_create(suite);

	srunner_run_all(runner, CK_ENV);

	const int failed = srunner_ntests_failed(runner);

	srunner_free(runner);
	return failed ? EXIT_FAILURE : EXIT_SUCCESS;
}
