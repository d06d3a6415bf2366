#include "campaign/curve.h"

#include "csv/columns.h"
#include "math/interval.h"

#include <math.h>
#include <string.h>

/* The row to be added. */
struct entry {
	struct arena *arena;
	size_t count;
	const char **names, **cells;
};

enum {
	FIXED_COLUMNS = 8,
	COLUMNS_PER_SCORE = 3
};

struct table *curve_read(const char *path, struct error *error)
{
	return path_exists(path) ? table_read(path, error) : table_create(&(struct header){ .source = path });
}

double curve_latest(const struct table *curve, const char *name)
{
	double value = NAN;

	if (table_rows(curve) == 0)
		return NAN;

	const struct row last = table_row(curve, table_rows(curve) - 1);

	return cell_number(cell_named(&last, name), &value) ? value : NAN;
}

size_t curve_latest_count(const struct table *curve, const char *name)
{
	const double value = curve_latest(curve, name);

	return isnan(value) ? 0 : (size_t)clamp(value, 0, UINT32_MAX);
}

/* "" for a round that did not judge this requirement. */
static const char *verdict_at(const struct table *curve, size_t index, const char *until)
{
	const struct row row = table_row(curve, index);

	return until && name_equal(cell_named(&row, "until"), until) ? cell_named(&row, "verdict") : "";
}

size_t curve_looks(const struct table *curve, const char *until)
{
	size_t looks = 0;

	for (size_t i = 0; i < table_rows(curve); i++)
		looks += *verdict_at(curve, i, until) != '\0';
	return looks;
}

size_t curve_verdicts_in_a_row(const struct table *curve, const char *until, const char *verdict)
{
	const size_t rows = table_rows(curve);
	size_t count = 0;

	while (count < rows && strcmp(verdict_at(curve, rows - 1 - count, until), verdict) == 0)
		count++;
	return count;
}

static void add_text(struct entry *entry, const char *name, const char *text)
{
	entry->names[entry->count] = name;
	entry->cells[entry->count++] = text ? text : "";
}

static void add_number(struct entry *entry, const char *name, double value)
{
	char text[NUMBER_TEXT_SIZE];

	number_format(value, text);
	add_text(entry, name, arena_text(entry->arena, text));
}

static void add_count(struct entry *entry, const char *name, size_t count)
{
	add_text(entry, name, arena_format(entry->arena, "%zu", count));
}

static void add_score(struct entry *entry, const struct row *score)
{
	const char *metric = cell_named(score, "metric");
	const char *name = arena_format(entry->arena, "%s_%s", cell_named(score, "output"), metric);

	add_text(entry, name, cell_named(score, "value"));
	if (strcmp(metric, "rows") == 0)
		return;
	add_text(entry, arena_format(entry->arena, "%s_low", name), cell_named(score, "low"));
	add_text(entry, arena_format(entry->arena, "%s_high", name), cell_named(score, "high"));
}

/* What a policy that maximizes or minimizes a number achieves. */
static void add_goal_mean(struct entry *entry, const struct campaign *campaign, const char *goal)
{
	const struct selection tests = { .current[USE_TEST] = true };
	double *values = arena_doubles(entry->arena, table_rows(campaign->trials)), lowest = INFINITY;
	struct tally *tally = ARENA_NEW(entry->arena, struct tally, 1);
	size_t count = 0;

	for (size_t i = 0; i < table_rows(campaign->trials); i++) {
		const struct row trial = table_row(campaign->trials, i);

		if (campaign_selects(campaign, &tests, &trial) && cell_number(cell_named(&trial, goal), &values[count]))
			lowest = fmin(lowest, values[count++]);
	}
	for (size_t i = 0; i < count; i++)
		tally_add(tally, values[i] - lowest);

	const struct interval mean = tally_mean(tally, campaign_seed(campaign, campaign->round, "mean"));

	add_number(entry, arena_format(entry->arena, "%s_mean", goal), lowest + mean.value);
	add_number(entry, arena_format(entry->arena, "%s_mean_low", goal), lowest + mean.low);
	add_number(entry, arena_format(entry->arena, "%s_mean_high", goal), lowest + mean.high);
}

static struct entry make_entry(const struct campaign *campaign, const struct round_scores *scores,
			       const struct table *summary)
{
	const size_t score_count = summary ? table_rows(summary) : 0;
	const size_t room = FIXED_COLUMNS + COLUMNS_PER_SCORE * (score_count + 1);
	struct arena *arena = campaign->arena;
	struct entry entry = { arena, 0, ARENA_NEW(arena, const char *, room), ARENA_NEW(arena, const char *, room) };

	add_count(&entry, "round", campaign->round);
	add_count(&entry, "trials", campaign->spent.trials);
	add_count(&entry, "failed", campaign->spent.failed);
	add_number(&entry, "cost", campaign->space->cost == NOT_FOUND ? NAN : campaign->spent.cost);
	add_count(&entry, "imported", campaign->imported.trials);
	add_text(&entry, "source", scores->source);
	add_text(&entry, "until", scores->until);
	add_text(&entry, "verdict", scores->verdict);
	for (size_t i = 0; i < score_count; i++) {
		const struct row score = table_row(summary, i);

		/* Against a target, which does not vary as the measurements do, r2 means nothing. */
		if (!(scores->aim->kind == AIM_TARGET && campaign->tried[USE_TEST] &&
		      strcmp(cell_named(&score, "metric"), "r2") == 0))
			add_score(&entry, &score);
	}
	if (scores->aim->kind == AIM_EXTREME && campaign->tried[USE_TEST])
		add_goal_mean(&entry, campaign, scores->aim->output);
	return entry;
}

/* The old rows and the new one, under all of their columns. */
static struct table *extend(const struct table *curve, const struct entry *entry)
{
	const struct header *old = table_header(curve);
	const struct header added = { .source = old->source, .count = entry->count, .names = entry->names };
	const struct header all = columns_unite(entry->arena, old, &added);
	const size_t *in_old = columns_locate(entry->arena, &all, old);
	const char **cells = ARENA_NEW(entry->arena, const char *, all.count);
	struct table *extended = table_create(&all);
	struct row row;

	for (size_t i = 0; i < table_rows(curve); i++) {
		row = table_row(curve, i);
		row = columns_arrange(&all, in_old, &row, cells);
		table_add(extended, &row);
	}
	row = (struct row){ .header = &added, .source = old->source, .cells = entry->cells };
	row = columns_arrange(&all, columns_locate(entry->arena, &all, &added), &row, cells);
	table_add(extended, &row);
	return extended;
}

static bool save_curve(const struct campaign *campaign, size_t rows, struct error *error)
{
	const struct header *header = table_header(campaign->curve);
	struct buffer text = { 0 };
	struct writer *writer = writer_open_buffer(&text);

	writer_row(writer, header->names, header->count);
	for (size_t i = 0; i < rows; i++)
		writer_row(writer, table_row(campaign->curve, i).cells, header->count);

	const bool ok =
		writer_close(writer, true, error) && save_text(campaign_path(campaign, "curve.csv"), &text, error);

	buffer_release(&text);
	return ok;
}

bool curve_add_round(struct campaign *campaign, const struct round_scores *scores, struct error *error)
{
	struct table *summary = scores->path ? table_read(scores->path, error) : NULL;

	if (scores->path && !summary)
		return false;

	const struct entry entry = make_entry(campaign, scores, summary);
	struct table *extended = extend(campaign->curve, &entry);

	table_free(summary);
	table_free(campaign->curve);
	campaign->curve = extended;
	return save_curve(campaign, table_rows(extended), error);
}

bool curve_cut(const struct campaign *campaign, size_t last_round, struct error *error)
{
	const size_t later_rounds = campaign->round - 1 - size_min(last_round, campaign->round - 1);
	const size_t rows = table_rows(campaign->curve);

	return save_curve(campaign, rows - size_min(later_rounds, rows), error);
}
