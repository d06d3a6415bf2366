#include "campaign/account.h"

#include "campaign/curve.h"

#include <math.h>
#include <string.h>

enum {
	OUTPUTS_ON_A_LINE = 3,
	MOST_NAMES = 8,
	MOST_DIGITS = 9
};

/* Best first: a round's line gives the first that an output has. */
static const char *const metrics[] = { "success", "mean", "accuracy", "rmse", "r2" };

static const struct {
	const char *name, *words;
} sources[] = {
	{ "fresh-tests", "on fresh test trials" },
	{ "test-file", "on the test file" },
	{ "cross-validation", "by cross-validation" },
};

const char *account_of_source(const struct table *curve)
{
	const size_t rows = table_rows(curve);

	for (size_t i = 0; rows && i < COUNT_OF(sources); i++) {
		const struct row last = table_row(curve, rows - 1);

		if (strcmp(cell_named(&last, "source"), sources[i].name) == 0)
			return sources[i].words;
	}
	return "";
}

static double figure(const struct campaign *campaign, const char *output, const char *metric, const char *suffix)
{
	return curve_latest(campaign->curve, arena_format(campaign->arena, "%s_%s%s", output, metric, suffix));
}

/* Three digits, or as many more as keep 0.9996 from reading as a perfect 1. */
static const char *rounded(struct arena *arena, double value)
{
	const double nines = value > 0 && value < 1 ? floor(-log10(1 - value)) : 0;

	if (fabs(value) >= 100 && fabs(value) < 1e6)
		return arena_format(arena, "%.0f", value);
	return arena_format(arena, "%.*g", (int)clamp(nines + 1, 3, MOST_DIGITS), value);
}

static const char *spending_words(const struct campaign *campaign)
{
	const struct spending *spent = &campaign->spent;
	struct arena *arena = campaign->arena;
	const char *words = arena_format(arena, "%zu trial%s", spent->trials, spent->trials == 1 ? "" : "s");

	if (campaign->tests)
		words = arena_format(arena, "%s, %zu of them tests", words, campaign->tests);
	if (spent->failed)
		words = arena_format(arena, "%s, %zu failed", words, spent->failed);
	if (campaign->imported.trials)
		words = arena_format(arena, "%s, plus %zu imported", words, campaign->imported.trials);
	return spent->priced ? arena_format(arena, "%s, cost %.6g", words, spent->cost) : words;
}

static const char *main_score(const struct campaign *campaign, const char *output)
{
	for (size_t i = 0; i < COUNT_OF(metrics); i++) {
		const double value = figure(campaign, output, metrics[i], "");

		if (!isnan(value))
			return arena_format(campaign->arena, "%s %s %s", output, metrics[i],
					    rounded(campaign->arena, value));
	}
	return NULL;
}

const char *account_of_round(const struct campaign *campaign)
{
	const struct space *space = campaign->space;
	const char *scores = "";

	for (size_t i = 0, shown = 0; i < space->output_count && shown < OUTPUTS_ON_A_LINE; i++) {
		const char *score = main_score(campaign, space->variables[space->input_count + i].name);

		if (score)
			scores = arena_format(campaign->arena, "%s%s %s", scores, shown++ ? "," : ";", score);
	}
	return arena_format(campaign->arena, "round %zu: %s%s%s%s", curve_latest_count(campaign->curve, "round"),
			    spending_words(campaign), scores, *scores ? " " : "",
			    *scores ? account_of_source(campaign->curve) : "");
}

/* "" if the output has no score. */
static const char *all_scores(const struct campaign *campaign, const char *output)
{
	struct arena *arena = campaign->arena;
	const double rows = figure(campaign, output, "rows", "");
	const char *words = "";

	for (size_t i = 0; i < COUNT_OF(metrics); i++) {
		const double value = figure(campaign, output, metrics[i], "");
		const double low = figure(campaign, output, metrics[i], "_low");
		const double high = figure(campaign, output, metrics[i], "_high");

		if (isnan(value))
			continue;
		words = arena_format(arena, "%s%s%s %s", words, *words ? ", " : "", metrics[i], rounded(arena, value));
		if (!isnan(low) && !isnan(high))
			words = arena_format(arena, "%s (%s to %s)", words, rounded(arena, low), rounded(arena, high));
	}
	if (*words && !isnan(rows))
		words = arena_format(arena, "%s, from %.0f row%s", words, rows, rows == 1 ? "" : "s");
	return *words ? arena_format(arena, "\n    %s: %s", output, words) : "";
}

static const char *names(const struct campaign *campaign, size_t first, size_t count)
{
	const char *words = "";

	for (size_t i = 0; i < size_min(count, MOST_NAMES); i++)
		words = arena_format(campaign->arena, "%s%s%s", words, i ? ", " : "",
				     campaign->space->variables[first + i].name);
	return count > MOST_NAMES ? arena_format(campaign->arena, "%s and %zu more", words, count - MOST_NAMES) : words;
}

const char *account_of_inputs(const struct campaign *campaign)
{
	return names(campaign, 0, campaign->space->input_count);
}

const char *account_of_run(const struct campaign *campaign)
{
	const struct space *space = campaign->space;
	struct arena *arena = campaign->arena;
	const char *scores = "";

	for (size_t i = 0; i < space->output_count; i++)
		scores = arena_format(arena, "%s%s", scores,
				      all_scores(campaign, space->variables[space->input_count + i].name));
	if (*scores)
		scores = arena_format(arena, "Scores %s, with 95%% intervals:%s", account_of_source(campaign->curve),
				      scores);
	return arena_format(arena, "  Learned %s from %s in %s.\n  %s",
			    names(campaign, space->input_count, space->output_count), account_of_inputs(campaign),
			    spending_words(campaign),
			    *scores ? scores : "It has no score; --test FILE or --tests N would give one.");
}
