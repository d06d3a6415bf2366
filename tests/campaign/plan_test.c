#include "campaign/plan.h"
#include "support/suite.h"

enum {
	RUNS = 200
};

static const char SPACE[] =
	"name,role,type,min,max\nx,input,real,0,1\ny,input,real,0,1\nz,output,real,,\nc,cost,real,,\n";

static struct campaign campaign_of(const char *space)
{
	return (struct campaign){ .arena = test_arena,
				  .folder = "/dev/null",
				  .space = space_parse(test_arena, space, "space", &test_error),
				  .curve = table_create(&(struct header){ .source = "curve" }),
				  .round = 1 };
}

/* The first trial costs 3, and the others 1 to 3. */
static void try_points(struct campaign *campaign, const struct plan_settings *settings, enum use use, size_t points)
{
	struct spending *spent = &campaign->spent;

	for (size_t portion; (portion = size_min(points, plan_allowance(campaign, settings, use))); points -= portion)
		for (size_t i = 0; i < portion * (use == USE_TRAIN ? settings->repeat : 1); i++) {
			spent->cost += spent->trials ? 1 + (double)random_below(&test_random, 3) : 3;
			spent->priced = ++spent->trials;
			spent->dearest = 3;
		}
}

static struct spending play(const struct plan_settings *settings)
{
	struct campaign campaign = campaign_of(SPACE);
	struct plan plan;

	for (;; campaign_next_round(&campaign)) {
		const size_t before = campaign.spent.trials;

		ASSERT_OK(plan_round(&campaign, settings, &plan, &test_error));
		if (plan.end != END_NOT_YET)
			break;
		try_points(&campaign, settings, USE_TRAIN, plan.batch);
		try_points(&campaign, settings, USE_TEST, plan.tests);
		ck_assert_uint_gt(campaign.spent.trials, before);
	}
	campaign_release(&campaign);
	return campaign.spent;
}

static size_t maybe_size(void)
{
	return random_below(&test_random, 2) ? PLAN_UNSET : 1 + random_below(&test_random, 30);
}

static struct plan_settings random_settings(void)
{
	struct plan_settings settings = plan_defaults;

	settings.start = maybe_size();
	settings.batch = maybe_size();
	settings.tests = maybe_size();
	settings.repeat += random_below(&test_random, 3);
	settings.jobs += random_below(&test_random, 8);
	settings.testing = random_below(&test_random, 2);
	settings.regional = random_below(&test_random, 2);
	return settings;
}

START_TEST(any_sizes_spend_the_budget_and_no_more)
{
	for (size_t run = 0; run < RUNS; run++) {
		struct plan_settings settings = random_settings();

		settings.budget = 1 + random_below(&test_random, 150);

		const struct spending spent = play(&settings);

		ck_assert_uint_le(spent.trials, settings.budget);
		ck_assert_uint_gt(spent.trials + settings.repeat, settings.budget);
	}
}
END_TEST

START_TEST(any_sizes_stop_just_short_of_the_cost_limit)
{
	for (size_t run = 0; run < RUNS; run++) {
		struct plan_settings settings = random_settings();

		settings.max_cost = 30 + 200 * random_uniform(&test_random);

		const struct spending spent = play(&settings);

		ck_assert_double_le(spent.cost, settings.max_cost);
		ck_assert_double_gt(spent.cost + 3 * (double)settings.repeat, settings.max_cost);
	}
}
END_TEST

START_TEST(a_requirement_that_stays_close_does_not_make_the_tests_explode)
{
	static const char *const names[] = { "until", "verdict" }, *const cells[] = { "success>0.95", "close" };
	const struct header header = { .source = "curve", .count = COUNT_OF(names), .names = names };
	struct campaign campaign = campaign_of(SPACE);
	struct plan_settings settings = plan_defaults;
	struct plan plan;

	settings.testing = settings.regional = true;
	settings.batch = 1;
	settings.until = cells[0];
	table_free(campaign.curve);
	campaign.curve = table_create(&header);
	for (; campaign.round <= 8; campaign_next_round(&campaign)) {
		ASSERT_OK(plan_round(&campaign, &settings, &plan, &test_error));
		campaign.spent.trials += plan.batch + plan.tests;
		table_add(campaign.curve, &(struct row){ .header = &header, .source = "curve", .cells = cells });
	}
	ck_assert_uint_eq(plan.tests, 480);
	campaign_release(&campaign);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, any_sizes_spend_the_budget_and_no_more);
	tcase_add_test(tests, any_sizes_stop_just_short_of_the_cost_limit);
	tcase_add_test(tests, a_requirement_that_stays_close_does_not_make_the_tests_explode);
}
