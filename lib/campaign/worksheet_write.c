/* What comes of a worksheet: trials, and the next sheet. */
#include "campaign/retyped.h"
#include "campaign/worksheet.h"
#include "csv/columns.h"
#include "space/binding.h"

#include <math.h>
#include <string.h>

static struct header with_columns(struct arena *arena, struct header header, const char *const *names, size_t count)
{
	return columns_unite(arena, &header, &(struct header){ .count = count, .names = names });
}

/* The id, the point, what is to be filled in, and then any columns that the user has added. */
static struct header sheet_columns(const struct worksheet *sheet)
{
	static const char *const id[] = { "trial_id" }, *const status[] = { "trial_status" };
	const struct space *space = sheet->campaign->space;
	struct arena *arena = sheet->campaign->arena;
	const struct header *points = table_header(sheet->points);
	struct header header = { .source = points->source, .count = 1, .names = id };

	header = with_columns(arena, header, points->names, points->count);
	for (size_t i = space->input_count; i < space->count; i++)
		header = with_columns(arena, header, &space->variables[i].name, 1);
	header = with_columns(arena, header, status, 1);

	const struct header *typed = sheet->typed ? table_header(sheet->typed) : NULL;

	for (size_t i = 0; typed && i < typed->count; i++)
		if (*typed->names[i])
			header = with_columns(arena, header, &typed->names[i], 1);
	return header;
}

/* As planned, where the typed cell is the same but for what a spreadsheet does to it. */
static const char *entry_cell(const struct sheet_entry *entry, const char *name)
{
	const char *planned = entry->planned.cells ? cell_named(&entry->planned, name) : "";
	const char *typed = entry->typed.cells ? cell_named(&entry->typed, name) : "";

	if (strcmp(name, "trial_id") == 0)
		return entry->id;
	return *planned && (!*typed || retyped_same(typed, planned)) ? planned : typed;
}

struct intake {
	const struct worksheet *sheet;
	struct header header;
	const struct binding *binding; /* of the typed rows */
	const char **cells;
	struct buffer *remarks;
};

static bool is_trial(const struct sheet_entry *entry)
{
	return entry->state == ENTRY_OK || entry->state == ENTRY_FAILED;
}

static bool is_result(const struct sheet_entry *entry, const struct variable *variable)
{
	return variable->role != ROLE_OUTPUT || entry->state == ENTRY_OK;
}

/* Checks a typed value, and puts it in the form that hone writes. */
static bool take_value(const struct intake *intake, const struct sheet_entry *entry, size_t index, const char **cell,
		       struct error *error)
{
	const struct campaign *campaign = intake->sheet->campaign;
	const struct variable *variable = &campaign->space->variables[index];
	const bool is_input = index < campaign->space->input_count;
	char text[NUMBER_TEXT_SIZE];
	double value = NAN;

	if (is_input && entry->planned.cells && !entry_departs(entry, variable)) {
		*cell = cell_named(&entry->planned, variable->name);
		return true;
	}
	if (is_result(entry, variable) && !binding_read_one(intake->binding, &entry->typed, index, &value, error))
		return false;
	if (is_input && isnan(value))
		return FAIL_CELL(&entry->typed, binding_column(intake->binding, index), error,
				 "a row with results needs all of its inputs; fill this one in");
	if (variable->type != TYPE_CHOICE || !(value >= (double)variable->level_count))
		*cell = isnan(value) ? "" : arena_text(campaign->arena, variable_format(variable, value, text));
	if (is_input && entry->planned.cells)
		buffer_format(intake->remarks, "%s, line %zu: took %s as %s, where %s was planned\n",
			      entry->typed.source, entry->typed.line, variable->name, *cell,
			      cell_named(&entry->planned, variable->name));
	return true;
}

static void set_cell(const struct intake *intake, const char *name, const char *text)
{
	intake->cells[header_find(&intake->header, name)] = text;
}

static bool take_entry(const struct intake *intake, const struct sheet_entry *entry, struct error *error)
{
	const struct campaign *campaign = intake->sheet->campaign;
	const struct space *space = campaign->space;

	for (size_t i = 0; i < intake->header.count; i++)
		intake->cells[i] = entry_cell(entry, intake->header.names[i]);
	for (size_t i = 0; i < space->count; i++)
		if (!take_value(intake, entry, i,
				&intake->cells[header_find(&intake->header, space->variables[i].name)], error))
			return false;
	set_cell(intake, "trial_status", entry->state == ENTRY_OK ? "ok" : "failed");
	set_cell(intake, "trial_round", arena_format(campaign->arena, "%zu", campaign->round));
	/* A trial of the user's own choosing is no fair test. */
	set_cell(intake, "trial_use", use_name(entry->planned.cells ? intake->sheet->use : USE_TRAIN, NULL));
	if (!entry->planned.cells)
		buffer_format(intake->remarks, "%s, line %zu: took in a trial that was not planned\n",
			      entry->typed.source, entry->typed.line);
	return true;
}

bool worksheet_write_results(const struct worksheet *sheet, struct writer *writer, struct buffer *remarks,
			     struct error *error)
{
	static const char *const own[] = { "trial_round", "trial_use" };
	struct arena *arena = sheet->campaign->arena;
	struct intake intake = { sheet, with_columns(arena, sheet_columns(sheet), own, COUNT_OF(own)),
				 .remarks = remarks };

	intake.cells = ARENA_NEW(arena, const char *, intake.header.count);
	if (sheet->typed && !(intake.binding = binding_create(arena, sheet->campaign->space, table_header(sheet->typed),
							      NEED_TRIAL, error)))
		return false;
	writer_row(writer, intake.header.names, intake.header.count);
	for (size_t i = 0; i < sheet->count; i++) {
		const struct sheet_entry *entry = &sheet->entries[i];

		if (entry->recorded != NOT_FOUND || !is_trial(entry))
			continue;
		if (!take_entry(&intake, entry, error))
			return false;
		writer_row(writer, intake.cells, intake.header.count);
	}
	return true;
}

void worksheet_write_skipped(const struct worksheet *sheet, struct writer *writer)
{
	const struct header *header = table_header(sheet->points);

	writer_row(writer, header->names, header->count);
	for (size_t i = 0; i < sheet->planned_count; i++)
		if (sheet->entries[i].state == ENTRY_SKIPPED)
			writer_row(writer, sheet->entries[i].planned.cells, header->count);
}

static bool save_sheet(const struct worksheet *sheet, const char *path, struct error *error)
{
	struct arena *arena = sheet->campaign->arena;
	const struct header header = sheet_columns(sheet);
	struct buffer text = { 0 };
	struct writer *writer = writer_open_buffer(&text);

	for (size_t column = 0; column < header.count; column++)
		writer_text(writer, retyped_guard(arena, header.names[column]));
	writer_end_row(writer);
	for (size_t i = 0; i < sheet->count; i++) {
		if (sheet->entries[i].recorded != NOT_FOUND)
			continue;
		for (size_t column = 0; column < header.count; column++)
			writer_text(writer, retyped_guard(arena, entry_cell(&sheet->entries[i], header.names[column])));
		writer_end_row(writer);
	}

	const bool ok = writer_close(writer, true, error) && retyped_save(path, &text, error);

	buffer_release(&text);
	return ok;
}

static bool archive(const struct campaign *campaign, const char *path, struct error *error)
{
	for (size_t number = 1;; number++) {
		const char *name = arena_format(campaign->arena, "sheet-%zu.csv", number);
		const char *kept = campaign_round_path(campaign, campaign->round, name);

		if (!path_exists(kept))
			return save_draft(path, kept, error);
	}
}

bool worksheet_renew(const struct worksheet *sheet, size_t *waiting, struct error *error)
{
	const struct campaign *campaign = sheet->campaign;
	const char *path = campaign_path(campaign, "todo.csv"), *draft = campaign_path(campaign, "scratch/todo.csv");
	bool is_current = true;

	*waiting = 0;
	for (size_t i = 0; i < sheet->count; i++) {
		const struct sheet_entry *entry = &sheet->entries[i];
		const bool is_recorded = entry->recorded != NOT_FOUND;

		/* A result that was saved a moment ago is waiting too, to be taken in. */
		*waiting +=
			!is_recorded && (is_trial(entry) || (entry->planned.cells && entry->state == ENTRY_WAITING));
		is_current &= is_recorded == !entry->typed.cells;
	}
	if (*waiting == 0)
		return !sheet->typed || archive(campaign, path, error);
	return is_current || (save_sheet(sheet, draft, error) && (!sheet->typed || archive(campaign, path, error)) &&
			      save_draft(draft, path, error));
}
