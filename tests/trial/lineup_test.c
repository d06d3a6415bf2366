#include "run/lineup.h"
#include "support/suite.h"

/* Settles one more trial, and returns whether the rig still looks sound. */
static bool settle(struct lineup *lineup, bool failed, bool is_replicate)
{
	struct trial *trial = lineup_spare(lineup);

	trial->status = failed ? TRIAL_FAILED : TRIAL_OK;
	trial->settled = true;
	trial->is_replicate = is_replicate;
	lineup_add(lineup);
	return lineup_review(lineup);
}

static size_t take_all(struct lineup *lineup)
{
	size_t count = 0;

	while (lineup_take(lineup))
		count++;
	return count;
}

START_TEST(failures_wait_for_a_success_and_replicates_count_once)
{
	struct lineup lineup = { .max_failures = 2 };

	for (size_t i = 0; i < 5; i++)
		ck_assert(settle(&lineup, true, i > 0));
	ck_assert_uint_eq(take_all(&lineup), 0);
	ck_assert(settle(&lineup, false, false));
	ck_assert_uint_eq(take_all(&lineup), 6);
	ck_assert(settle(&lineup, true, false));
	ck_assert(!settle(&lineup, true, false));
	lineup_release(&lineup);
}
END_TEST

START_TEST(a_rig_that_often_fails_is_stopped_only_when_it_breaks)
{
	struct lineup lineup = { 0 };
	size_t streak = 0;

	for (size_t i = 0; i < 10000; i++, take_all(&lineup))
		ck_assert(settle(&lineup, i % 100 && random_below(&test_random, 10) < 7, false));
	ck_assert(settle(&lineup, false, false));
	while (settle(&lineup, true, false))
		streak++;
	ck_assert_uint_gt(streak, 50);
	ck_assert_uint_lt(streak, 65);
	lineup_release(&lineup);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, failures_wait_for_a_success_and_replicates_count_once);
	tcase_add_test(tests, a_rig_that_often_fails_is_stopped_only_when_it_breaks);
}
