#include "campaign/plan.h"

#include "campaign/curve.h"
#include "run/lineup.h"

#include <math.h>
#include <string.h>

/* Every default size of a loop follows from these. */
struct pace {
	double start_share;	       /* the first design is this share of the budget, */
	size_t least_start, top_start; /* within these bounds for each input */
	double batch_share;	       /* of the trials so far: refitting pays less and less as they grow */
	double test_share;	       /* likewise */
	size_t least_tests;	       /* fewer say next to nothing */
};

static const struct pace regression_pace = {
	.start_share = 0.25, .least_start = 2, .top_start = 10, .batch_share = 0.1, .test_share = 0.1, .least_tests = 20
};
/* Under a limit on cost, a blind trial may be a dear one, and each result helps to steer the next away from those. */
static const struct pace thrifty_pace = {
	.start_share = 0.1, .least_start = 2, .top_start = 10, .batch_share = 0.05, .test_share = 0.1, .least_tests = 20
};
static const struct pace regional_pace = { .start_share = 0.15,
					   .least_start = 5,
					   .top_start = 30,
					   .batch_share = 0.15,
					   .test_share = 0.15,
					   .least_tests = 30 };

enum {
	LEAST_CANDIDATES = 1024,
	CANDIDATES_PER_PICK = 16,
	MOST_CANDIDATES = 1 << 20,
	TEST_BUDGET_PARTS = 6, /* on a small budget, a round's tests take no more than one part */
	MOST_TEST_DOUBLINGS = 4,
	MOST_FIRST_FAILURES = 10 /* a rig that has never worked gets less benefit of the doubt */
};

/* The most of --max-cost that is left unspent for fear of one dear trial. */
static const double LARGEST_RESERVE_SHARE = 0.1;
static const double ROUNDING_SLACK = 1e-9;

const struct plan_settings plan_defaults = {
	.budget = PLAN_UNSET,
	.rounds = PLAN_UNSET,
	.max_cost = INFINITY,
	.start = PLAN_UNSET,
	.batch = PLAN_UNSET,
	.tests = PLAN_UNSET,
	.repeat = 1,
	.jobs = 1,
};

static const struct pace *pace_of(const struct plan_settings *settings)
{
	if (settings->regional)
		return &regional_pace;
	return isinf(settings->max_cost) ? &regression_pace : &thrifty_pace;
}

static size_t less(size_t a, size_t b)
{
	return a > b ? a - b : 0;
}

static size_t whole(double count)
{
	return (size_t)clamp(count, 0, UINT32_MAX);
}

/* So that no job stands idle. */
static size_t fill_jobs(size_t points, const struct plan_settings *settings)
{
	const size_t at_once = size_max(settings->jobs / settings->repeat, 1);

	return (size_max(points, 1) + at_once - 1) / at_once * at_once;
}

static size_t start_size(const struct campaign *campaign, const struct plan_settings *settings)
{
	const struct pace *pace = pace_of(settings);
	const size_t inputs = campaign->space->input_count, points = settings->budget / settings->repeat;
	const size_t least = pace->least_start * (inputs + 1), top = size_max(pace->top_start * inputs, least);

	if (settings->start != PLAN_UNSET)
		return settings->start;
	if (settings->manual && settings->batch != PLAN_UNSET)
		return settings->batch;
	if (settings->budget == PLAN_UNSET)
		return fill_jobs((least + top) / 2, settings);

	const size_t wanted = whole(clamp(pace->start_share * (double)points, (double)least, (double)top));

	return fill_jobs(size_min(wanted, points / 2), settings);
}

/* Imported results replace part of the first design, but people who have planned for a batch still get one. */
static size_t design_size(const struct campaign *campaign, const struct plan_settings *settings)
{
	const size_t start = start_size(campaign, settings);

	return size_max(less(start, campaign->imported.trials),
			settings->batch == PLAN_UNSET ? 1 : size_min(settings->batch, start));
}

/* Proof takes many more tests than an estimate does, and is worth buying only while the estimate looks good. */
static size_t test_size(const struct campaign *campaign, const struct plan_settings *settings, size_t rows)
{
	const struct pace *pace = pace_of(settings);

	if (settings->tests != PLAN_UNSET)
		return settings->tests;
	if (!settings->testing)
		return 0;

	const size_t least = size_min(pace->least_tests, size_max(settings->budget / TEST_BUDGET_PARTS, 1));
	const size_t near_misses = curve_verdicts_in_a_row(campaign->curve, settings->until, "close");
	const size_t doublings = near_misses ? size_min(near_misses + 1, MOST_TEST_DOUBLINGS) : 0;

	return size_max(least << doublings, whole(pace->test_share * (double)rows));
}

static size_t batch_size(const struct campaign *campaign, const struct plan_settings *settings, size_t rows)
{
	const struct pace *pace = pace_of(settings);
	const size_t grown = whole(ceil(pace->batch_share * (double)rows / (double)settings->repeat));
	const size_t beside_tests = settings->testing ? size_min(pace->least_tests, rows / 2) / settings->repeat : 0;

	if (settings->batch != PLAN_UNSET)
		return settings->batch;
	if (settings->half_batch)
		return size_max(start_size(campaign, settings) / 2, 1);
	return fill_jobs(size_max(grown, beside_tests), settings);
}

/* NAN while no cost is known. */
static double mean_cost(const struct campaign *campaign)
{
	const size_t priced = campaign->spent.priced + campaign->imported.priced;

	return priced ? (campaign->spent.cost + campaign->imported.cost) / (double)priced : NAN;
}

/*
 * A trial's cost is known only afterwards. So no more are started at once than would fit if each were as dear as the
 * dearest yet, and no more than have shown their cost.
 */
static size_t points_within_cost(const struct campaign *campaign, const struct plan_settings *settings, double limit,
				 size_t repeat)
{
	const double left = (limit * (1 + ROUNDING_SLACK) - campaign->spent.cost) / (double)repeat;
	const double mean = mean_cost(campaign), dearest = fmax(campaign->spent.dearest, campaign->imported.dearest);
	const size_t seen = campaign->spent.priced + campaign->imported.priced;

	if (isinf(limit))
		return PLAN_UNSET;
	if (campaign->spent.cost >= limit || left < fmax(mean, fmin(dearest, LARGEST_RESERVE_SHARE * limit)))
		return 0;
	if (seen == 0)
		return 1;
	return size_max(whole(fmin(left / dearest, (double)size_max(seen, settings->jobs) / (double)repeat)), 1);
}

static bool is_first_design(const struct campaign *campaign, const struct plan_settings *settings)
{
	return campaign->round == 1 && campaign->imported.trials < start_size(campaign, settings);
}

size_t plan_allowance(const struct campaign *campaign, const struct plan_settings *settings, enum use use)
{
	const struct pace *pace = pace_of(settings);
	const size_t repeat = use == USE_TRAIN ? settings->repeat : 1;
	double limit = settings->max_cost;

	/* A first design of the default size takes its share of the cost, as it does of the budget. */
	if (use == USE_TRAIN && is_first_design(campaign, settings) && settings->start == PLAN_UNSET &&
	    campaign->spent.trials > campaign->space->input_count)
		limit *= pace->start_share;
	return size_min(less(settings->budget, campaign->spent.trials) / repeat,
			points_within_cost(campaign, settings, limit, repeat));
}

static enum plan_end find_end(const struct campaign *campaign, const struct plan_settings *settings, bool has_work)
{
	const size_t fewest = test_size(campaign, settings, 0) && campaign->spent.trials + campaign->imported.trials
				      ? 1
				      : settings->repeat;

	if (curve_verdicts_in_a_row(campaign->curve, settings->until, "met"))
		return END_MET;
	if (!has_work && less(settings->budget, campaign->spent.trials) < fewest)
		return END_BUDGET;
	if (!has_work && points_within_cost(campaign, settings, settings->max_cost, fewest) == 0)
		return END_COST;
	return campaign->round > settings->rounds ? END_ROUNDS : END_NOT_YET;
}

/* The trials that were left when the round began, going by the mean cost. */
static size_t trials_left(const struct campaign *campaign, const struct plan_settings *settings)
{
	const size_t by_count = less(settings->budget, campaign->earlier.trials);
	const double cost = campaign->earlier.cost, mean = cost / (double)size_max(campaign->earlier.trials, 1);

	if (isinf(settings->max_cost) || !(mean > 0))
		return by_count;
	return size_min(by_count, size_max(whole((settings->max_cost - cost) / mean), settings->repeat));
}

/* The tests come before the batch, since they are what the last word on the model rests on. */
static void fit_to_limits(struct plan *plan, const struct plan_settings *settings, size_t left)
{
	const size_t wanted = plan->batch * settings->repeat + plan->tests;

	if (plan->is_design) {
		plan->batch = size_min(plan->batch, left / settings->repeat);
	} else if (wanted >= left) {
		plan->tests = size_min(plan->tests, left);
		plan->batch = (left - plan->tests) / settings->repeat;
	} else if (left - wanted < plan->tests && settings->tests == PLAN_UNSET) {
		plan->tests += left - wanted;
	}
}

bool plan_round(const struct campaign *campaign, const struct plan_settings *settings, struct plan *plan,
		struct error *error)
{
	const size_t imported = campaign->imported.trials, rows = campaign->earlier.trials + imported;
	const size_t failed = campaign->earlier.failed + campaign->imported.failed;
	const bool is_open = campaign_round_is_open(campaign);

	if (isfinite(settings->max_cost) && campaign->space->cost == NOT_FOUND)
		return FAIL(error, "--max-cost needs a cost in the space; for run time, add trial_seconds,cost,real");
	if (isfinite(settings->max_cost) && campaign->spent.trials > campaign->spent.failed && !campaign->spent.priced)
		return FAIL(error, "--max-cost cannot be kept to, as no trial has reported its %s",
			    campaign->space->variables[campaign->space->cost].name);
	*plan = (struct plan){
		.takes_stock = !is_open && imported != curve_latest_count(campaign->curve, "imported"),
		.is_design = is_first_design(campaign, settings) || rows == failed,
		.look = curve_looks(campaign->curve, settings->until) + 1,
		.cost_left = fmax(settings->max_cost - campaign->spent.cost, 0),
	};
	plan->end = plan->takes_stock ? END_NOT_YET : find_end(campaign, settings, is_open);
	if (plan->takes_stock)
		return true;
	plan->batch = plan->is_design ? design_size(campaign, settings) : batch_size(campaign, settings, rows);
	plan->tests = test_size(campaign, settings, plan->is_design ? rows + plan->batch : rows);
	fit_to_limits(plan, settings, trials_left(campaign, settings));
	plan->candidates = size_min(size_max(LEAST_CANDIDATES, CANDIDATES_PER_PICK * plan->batch),
				    size_max(MOST_CANDIDATES, plan->batch));
	return true;
}

bool plan_rig_looks_broken(const struct campaign *campaign, const struct plan_settings *settings)
{
	const size_t streak = campaign->failed_in_a_row;
	const struct lineup points = { .max_failures = settings->max_failures,
				       .streak = streak / settings->repeat,
				       .seen = (campaign->spent.trials - streak) / settings->repeat,
				       .failures = (campaign->spent.failed - streak) / settings->repeat };

	return lineup_streak_is_too_long(&points) ||
	       (!settings->max_failures && points.seen == 0 && points.streak >= MOST_FIRST_FAILURES);
}
