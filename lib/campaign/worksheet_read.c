/* Which row of a returned worksheet is which trial, and how far it has come. */
#include "base/hash.h"
#include "base/map.h"
#include "campaign/retyped.h"
#include "campaign/worksheet.h"
#include "space/binding.h"

#include <inttypes.h>

/* All other text gives ENTRY_WAITING. */
static enum entry_state state_of_word(const char *word)
{
	static const struct {
		const char *word;
		enum entry_state state;
	} words[] = { { "ok", ENTRY_OK },	    { "done", ENTRY_OK },	 { "failed", ENTRY_FAILED },
		      { "fail", ENTRY_FAILED },	    { "timeout", ENTRY_FAILED }, { "skip", ENTRY_SKIPPED },
		      { "skipped", ENTRY_SKIPPED }, { "later", ENTRY_POSTPONED } };

	for (size_t i = 0; i < COUNT_OF(words); i++)
		if (name_equal(word, words[i].word))
			return words[i].state;
	return ENTRY_WAITING;
}

bool entry_departs(const struct sheet_entry *entry, const struct variable *input)
{
	const char *typed = cell_named(&entry->typed, input->name), *planned = cell_named(&entry->planned, input->name);

	if (input->type == TYPE_CHOICE)
		return *typed && variable_find_level(input, typed) != variable_find_level(input, planned);
	return *typed && !retyped_same(typed, planned);
}

/* An id such as r3-07-5e1f09c2 sorts well, is nothing that a spreadsheet would convert, and belongs to one run. */
static const char *make_id(const struct worksheet *sheet, const char *place, uint64_t salt)
{
	const struct campaign *campaign = sheet->campaign;

	return arena_format(campaign->arena, "%c%zu-%s-%08" PRIx32, sheet->use == USE_TEST ? 't' : 'r', campaign->round,
			    place, (uint32_t)hash_mix(campaign_seed(campaign, campaign->round, "sheet"), salt));
}

static void plan_entries(struct worksheet *sheet, size_t repeat, struct map *by_id)
{
	struct arena *arena = sheet->campaign->arena;

	sheet->count = sheet->planned_count = table_rows(sheet->points) * repeat;
	sheet->entries =
		ARENA_NEW(arena, struct sheet_entry, sheet->count + (sheet->typed ? table_rows(sheet->typed) : 0));
	for (size_t i = 0; i < sheet->count; i++) {
		sheet->entries[i].id = make_id(sheet, arena_format(arena, "%02zu", i + 1), 0);
		sheet->entries[i].planned = table_row(sheet->points, i / repeat);
		map_add(by_id, name_hash(sheet->entries[i].id), i);
	}
}

/* The first planned trial that has no row yet and has this one's inputs. */
static struct sheet_entry *find_by_inputs(const struct worksheet *sheet, const struct row *row)
{
	const struct space *space = sheet->campaign->space;

	for (size_t i = 0; i < sheet->planned_count; i++) {
		const struct sheet_entry pairing = { .planned = sheet->entries[i].planned, .typed = *row };
		bool same = !sheet->entries[i].typed.cells;

		for (size_t input = 0; same && input < space->input_count; input++)
			same = *cell_named(row, space->variables[input].name) &&
			       !entry_departs(&pairing, &space->variables[input]);
		if (same)
			return &sheet->entries[i];
	}
	return NULL;
}

/* A row of the user's own keeps its id if it has one to itself, and otherwise is known by what it holds. */
static void add_unplanned(struct worksheet *sheet, const struct row *row, struct map *by_id)
{
	const struct space *space = sheet->campaign->space;
	const char *id = cell_named(row, "trial_id");
	uint64_t salt = 0;

	for (size_t i = 0; i < space->count; i++)
		salt = hash_mix(salt, name_hash(cell_named(row, space->variables[i].name)));
	while (cell_is_missing(id) || map_add(by_id, name_hash(id), sheet->count) != sheet->count)
		id = make_id(sheet, "own", salt++);
	sheet->entries[sheet->count++] = (struct sheet_entry){ .id = id, .typed = *row };
}

/* Rows with a planned id go first, so that no other row takes their place. */
static void place_rows(struct worksheet *sheet, struct map *by_id, const struct map *recorded)
{
	const size_t rows = table_rows(sheet->typed);
	bool *placed = ARENA_NEW(sheet->campaign->arena, bool, rows);

	for (size_t i = 0; i < rows; i++) {
		const struct row row = table_row(sheet->typed, i);
		const size_t found = map_find(by_id, name_hash(cell_named(&row, "trial_id")));

		placed[i] = found != NOT_FOUND && !sheet->entries[found].typed.cells;
		if (placed[i])
			sheet->entries[found].typed = row;
	}
	for (size_t i = 0; i < rows; i++) {
		const struct row row = table_row(sheet->typed, i);
		const bool is_old = map_find(recorded, name_hash(cell_named(&row, "trial_id"))) != NOT_FOUND;
		struct sheet_entry *entry = placed[i] || is_old ? NULL : find_by_inputs(sheet, &row);

		if (entry)
			entry->typed = row;
		else if (!placed[i])
			add_unplanned(sheet, &row, by_id);
	}
}

/* People also write "failed" where the number would have gone. */
static bool read_state(const struct space *space, struct sheet_entry *entry, struct error *error)
{
	const struct row *row = &entry->typed;
	const char *status = cell_named(row, "trial_status");
	size_t filled = 0;

	entry->state = state_of_word(status);
	if (entry->state == ENTRY_WAITING && !cell_is_missing(status))
		return FAIL_CELL(row, header_find(row->header, "trial_status"), error,
				 "'%.80s' is not a status; write ok, failed, skip or later, or leave it blank", status);
	for (size_t i = 0; i < space->output_count; i++) {
		const struct variable *output = &space->variables[space->input_count + i];
		const char *cell = cell_named(row, output->name);
		const enum entry_state said = output->type == TYPE_CHOICE ? ENTRY_WAITING : state_of_word(cell);

		if (said != ENTRY_WAITING && said != ENTRY_OK)
			entry->state = said;
		filled += !cell_is_missing(cell) || variable_find_level(output, cell) != NOT_FOUND;
	}
	if (entry->state == ENTRY_WAITING || entry->state == ENTRY_OK)
		entry->state =
			filled >= (entry->state == ENTRY_OK ? 1 : space->output_count) ? ENTRY_OK : ENTRY_WAITING;
	return true;
}

/* A sheet that was saved again from an open window still has the rows that were taken in. */
static bool check_unchanged(const struct campaign *campaign, const struct sheet_entry *entry, struct error *error)
{
	const struct space *space = campaign->space;
	const struct row recorded = table_row(campaign->trials, entry->recorded);

	for (size_t i = space->input_count; entry->state == ENTRY_OK && i < space->input_count + space->output_count;
	     i++) {
		const char *name = space->variables[i].name;
		const char *now = cell_named(&entry->typed, name), *before = cell_named(&recorded, name);

		if (!cell_is_missing(now) && !retyped_same(now, before))
			return FAIL_CELL(&entry->typed, header_find(entry->typed.header, name), error,
					 "this trial was taken in as '%.80s', not '%.80s'; to correct it, change line "
					 "%zu of %s as well",
					 before, now, recorded.line, recorded.source);
	}
	return true;
}

static bool read_entries(struct worksheet *sheet, const struct map *recorded, struct error *error)
{
	bool ok = true;

	for (size_t i = 0; ok && i < sheet->count; i++) {
		struct sheet_entry *entry = &sheet->entries[i];

		entry->recorded = map_find(recorded, name_hash(entry->id));
		if (entry->typed.cells)
			ok = read_state(sheet->campaign->space, entry, error) &&
			     (entry->recorded == NOT_FOUND || check_unchanged(sheet->campaign, entry, error));
	}
	return ok;
}

static bool read_tables(struct worksheet *sheet, struct error *error)
{
	const struct campaign *campaign = sheet->campaign;
	const char *path = campaign_path(campaign, "todo.csv");

	sheet->points = table_read(campaign_points_path(campaign, sheet->use), error);
	if (!sheet->points || !path_exists(path))
		return sheet->points != NULL;
	sheet->typed = retyped_read(campaign->arena, path, error);
	return sheet->typed &&
	       binding_create(campaign->arena, campaign->space, table_header(sheet->typed), NEED_TRIAL, error);
}

bool worksheet_read(struct worksheet *sheet, const struct campaign *campaign, enum use use, size_t repeat,
		    struct error *error)
{
	struct map by_id = { 0 }, recorded = { 0 };

	*sheet = (struct worksheet){ .campaign = campaign, .use = use };
	if (!read_tables(sheet, error))
		return false;
	for (size_t i = 0; i < table_rows(campaign->trials); i++) {
		const struct row trial = table_row(campaign->trials, i);
		const char *id = cell_named(&trial, "trial_id");

		if (!cell_is_missing(id))
			map_add(&recorded, name_hash(id), i);
	}
	plan_entries(sheet, use == USE_TRAIN ? repeat : 1, &by_id);
	if (sheet->typed)
		place_rows(sheet, &by_id, &recorded);

	const bool ok = read_entries(sheet, &recorded, error);

	map_release(&by_id);
	map_release(&recorded);
	return ok;
}

void worksheet_release(struct worksheet *sheet)
{
	table_free(sheet->points);
	table_free(sheet->typed);
}
