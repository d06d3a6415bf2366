#include "score/errormap.h"

#include "base/sort.h"
#include "math/interval.h"
#include "score/regions_cause.h"

#include <float.h>
#include <math.h>

enum {
	REGIONS_SHOWN = 4
};

/* Where no tolerance was given, this share of the tests, those with the largest errors, count as the misses. */
static const double WORST_SHARE = 0.2;

static const char *const cause_words[] = {
	[CAUSE_BIAS] = "More data here should help: tests that lie close together go wrong alike.",
	[CAUSE_DOUBT] = "More data here should help: the model is unsure, and errs by about that much.",
	[CAUSE_NOISE] = "This region is only noisy: the errors are about the scatter of single trials.",
	[CAUSE_LIKELY_NOISE] = "This region looks only noisy: tests that lie close together err independently.",
	[CAUSE_UNCLEAR] = "These tests do not tell noise from a lack of data; more of them would.",
	[CAUSE_MOSTLY_MISSED] = "More data here should help, if success is possible at all: most tests miss.",
	[CAUSE_UNKNOWN] = "These rows do not show the cause; those that have been through hone predict say more.",
};

struct account {
	const struct tested *tested;
	struct arena *arena;
	struct buffer *text;
	struct scan rest; /* the rows that are in no region so far */
};

/* The number with the fewest digits from `inner` up to, but not at, `outer`. */
static double round_between(struct arena *arena, double inner, double outer)
{
	if (inner * outer < 0)
		return 0;
	for (int digits = 1; digits < DBL_DIG; digits++) {
		double rounded;

		if (number_parse(arena_format(arena, "%.*g", digits, inner / 2 + outer / 2), &rounded) &&
		    rounded != outer && rounded >= fmin(inner, outer) && rounded <= fmax(inner, outer))
			return rounded;
	}
	return inner;
}

static double large_error(const struct account *account, const double *outcomes, size_t rows)
{
	double *sorted = arena_copy(account->arena, outcomes, rows, sizeof(double));
	size_t last_hit = (size_t)((1 - WORST_SHARE) * (double)(rows - 1));
	char text[NUMBER_TEXT_SIZE];

	sort_numbers(sorted, rows);
	while (last_hit && sorted[last_hit] == sorted[rows - 1])
		last_hit--;

	const double limit = round_between(account->arena, sorted[last_hit], sorted[size_min(last_hit + 1, rows - 1)]);

	number_format(limit, text);
	buffer_format(account->text, "No tolerance was given, so an error_size above %s counts as a miss.\n", text);
	return limit;
}

static const bool *mark_misses(const struct account *account)
{
	const struct trials *trials = account->tested->trials;
	const size_t output = trials->space->input_count;
	double *outcomes = arena_doubles(account->arena, trials->rows);
	bool *misses = ARENA_NEW(account->arena, bool, trials->rows);

	for (size_t row = 0; row < trials->rows; row++)
		outcomes[row] = trials->values[row * trials->space->count + output];

	const double limit =
		trials->space->variables[output].type == TYPE_BOOL ? 0 : large_error(account, outcomes, trials->rows);

	for (size_t row = 0; row < trials->rows; row++)
		misses[row] = outcomes[row] > limit;
	return misses;
}

static void add_value(const struct account *account, const char *before, const struct variable *input, double value)
{
	char text[NUMBER_TEXT_SIZE];

	buffer_add_text(account->text, before);
	buffer_add_text(account->text, variable_format(input, value, text));
}

static void add_range(const struct account *account, const struct variable *input, const struct axis *axis,
		      uint64_t bins)
{
	const size_t first = (size_t)__builtin_ctzll(bins), last = BIN_LIMIT - 1 - (size_t)__builtin_clzll(bins);
	double low = axis->least[first], high = axis->most[last];

	if (input->type == TYPE_BOOL || low == high) {
		add_value(account, " is ", input, low);
		return;
	}
	if (first == 0)
		low = fmin(low, input->min);
	else if (input->type != TYPE_INT)
		low = round_between(account->arena, low, axis->most[first - 1]);
	if (last + 1 == axis->count)
		high = fmax(high, input->max);
	else if (input->type != TYPE_INT)
		high = round_between(account->arena, high, axis->least[last + 1]);
	add_value(account, " from ", input, low);
	add_value(account, " to ", input, high);
}

static void add_side(const struct account *account, struct region_side side)
{
	const struct variable *input = &account->tested->trials->space->variables[side.input];
	const struct axis *axis = &account->rest.axes[side.input];

	buffer_add_text(account->text, input->name);
	if (axis->is_ordered)
		add_range(account, input, axis, side.bins);
	for (uint64_t left = side.bins; !axis->is_ordered && left; left &= left - 1)
		add_value(account, left == side.bins ? " is " : " or ", input, axis->least[__builtin_ctzll(left)]);
}

static void add_sides(const struct account *account, const struct region *region)
{
	size_t added = 0;

	for (size_t input = 0; input < account->rest.inputs; input++) {
		for (size_t i = 0; i < region->count; i++) {
			if (region->sides[i].input != input)
				continue;
			buffer_add_text(account->text, added++ ? ", " : "");
			add_side(account, region->sides[i]);
		}
	}
}

static const char *rate_words(const struct account *account, const struct scan *scan)
{
	const size_t misses = scan_misses(scan);
	const struct interval rate = interval_wilson(misses, scan->count);

	return arena_format(account->arena, "%zu of %zu missed: %.1f%% (95%% interval %.1f%% to %.1f%%)", misses,
			    scan->count, 100 * rate.value, 100 * rate.low, 100 * rate.high);
}

/* The rows of the rest that are in the region, or else those that are not. */
static struct scan select_rows(const struct account *account, const struct region *region, bool is_inside)
{
	const struct scan *rest = &account->rest;
	size_t *rows = ARENA_NEW(account->arena, size_t, rest->count), count = 0;

	for (size_t i = 0; i < rest->count; i++)
		if (region_holds(region, rest->axes, rest->rows[i]) == is_inside)
			rows[count++] = rest->rows[i];
	return (struct scan){ rest->axes, rest->inputs, rest->misses, rows, count };
}

static void add_region(const struct account *account, const struct region *region, struct scan inside, size_t number)
{
	const size_t rows = account->tested->trials->rows;
	size_t held = 0;

	for (size_t row = 0; row < rows; row++)
		held += region_holds(region, inside.axes, row);
	buffer_format(account->text, "\nRegion %zu: ", number);
	add_sides(account, region);
	buffer_format(account->text, "%s\n  %.1f%% of the tests; %s\n  %s\n",
		      held > inside.count ? " (outside the regions above)" : "",
		      100 * (double)inside.count / (double)rows, rate_words(account, &inside),
		      cause_words[region_cause(account->tested, region, &inside, account->arena)]);
}

static void add_regions(struct account *account, struct random *random)
{
	const size_t rows = account->rest.count, misses = scan_misses(&account->rest);
	struct region region;
	size_t found = 0;

	buffer_format(account->text, "In all, %s\n", rate_words(account, &account->rest));
	while (found < REGIONS_SHOWN && region_find(&account->rest, random, &region, account->arena)) {
		const struct scan inside = select_rows(account, &region, true);

		/* It stands out from the rest, but is no worse than the whole. */
		if (scan_misses(&inside) * rows <= misses * inside.count)
			break;
		add_region(account, &region, inside, ++found);
		account->rest = select_rows(account, &region, false);
	}
	if (found)
		buffer_format(account->text, "\nElsewhere, %s\n", rate_words(account, &account->rest));
	else
		buffer_add_text(account->text,
				"No region stands out: any misses are spread as evenly as chance would have it.\n");
}

void errormap_explain(const struct tested *tested, uint64_t seed, struct buffer *text)
{
	const struct trials *trials = tested->trials;

	if (!trials->rows) {
		buffer_add_text(text, "No region stands out: there are no scored tests.\n");
		return;
	}

	struct account account = { .tested = tested, .arena = arena_create(), .text = text };
	struct random random = random_stream(seed, 0);
	size_t *rows = ARENA_NEW(account.arena, size_t, trials->rows);

	random_permutation(&random, rows, trials->rows);
	account.rest = (struct scan){ axes_create(account.arena, trials), trials->space->input_count,
				      mark_misses(&account), rows, trials->rows };
	add_regions(&account, &random);
	arena_free(account.arena);
}
