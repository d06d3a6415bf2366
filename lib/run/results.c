#include "run/results.h"

#include "csv/extension.h"
#include "run/echo.h"
#include "space/binding.h"
#include "space/own.h"

#include <math.h>

static const char *const OWN_NAMES[] = { "trial_id", "trial_status", "trial_seconds", "trial_reason" };

/* Finer than any trial's time is known, and keeps the cells short. */
static const double TICKS_A_SECOND = 1e6;

struct results {
	struct arena *arena;
	const struct space *space;
	const struct header *points;
	const bool *is_input; /* for each of their columns */
	const char **point_cells;

	bool is_known;
	struct header columns;
	const char **names, **values;
	size_t cost;		       /* among the columns, or NOT_FOUND */
	const struct binding *binding; /* with a space */
	bool *is_number;	       /* with none, as the first success showed */

	const struct extension *extension;
	const char **cells;
};

static void reserve_columns(struct results *results, size_t most)
{
	results->names = ARENA_NEW(results->arena, const char *, most);
	results->values = ARENA_NEW(results->arena, const char *, most);
	results->is_number = ARENA_NEW(results->arena, bool, most);
	results->columns = (struct header){ .source = "results", .names = results->names };
	results->is_known = true;
}

struct results *results_create(struct arena *arena, const struct run_settings *settings, const struct header *header,
			       struct error *error)
{
	const struct space *space = settings->space;
	struct results *results = ARENA_NEW(arena, struct results, 1);

	*results = (struct results){ .arena = arena,
				     .space = space,
				     .points = header,
				     .is_input = echo_find_inputs(arena, settings, header),
				     .point_cells = ARENA_NEW(arena, const char *, header->count),
				     .cost = NOT_FOUND };
	if (!space)
		return results;
	reserve_columns(results, space->output_count + 1);
	for (size_t i = 0; i < space->output_count; i++)
		results->names[results->columns.count++] = space->variables[space->input_count + i].name;
	if (space->cost != NOT_FOUND && name_origin(space->variables[space->cost].name) != COLUMN_TRIAL)
		results->names[results->cost = results->columns.count++] = space->variables[space->cost].name;
	results->binding = binding_create(arena, space, &results->columns, NEED_NOTHING, error);
	return results->binding ? results : NULL;
}

bool results_known(const struct results *results)
{
	return results->is_known;
}

static void list_point(const struct results *results, const struct trial *trial)
{
	fields_list(&trial->point, results->point_cells);
}

/* A rig that repeats the first column repeats the whole row, so a value that agrees is then no result. */
static bool is_result(const struct results *results, const struct trial *trial, const char *name)
{
	const size_t column = header_find(results->points, name);

	if (name_origin(name) == COLUMN_TRIAL)
		return false;
	if (column == NOT_FOUND || !*results->point_cells[column])
		return true;
	return !results->is_input[column] && !(pairs_find(&trial->results, results->points->names[0]) &&
					       echo_agrees(results->point_cells[column], field_after(name)));
}

void results_adopt(struct results *results, const struct trial *success)
{
	double number;

	if (results->is_known)
		return;
	reserve_columns(results, success->results.count / 2);
	list_point(results, success);
	FOR_EACH_PAIR (name, &success->results)
		if (is_result(results, success, name) && header_find(&results->columns, name) == NOT_FOUND) {
			results->is_number[results->columns.count] = cell_number(field_after(name), &number);
			results->names[results->columns.count++] = arena_text(results->arena, name);
		}
}

static bool is_column(const struct results *results, const char *name)
{
	for (size_t i = 0; i < results->columns.count; i++)
		if (strcmp(results->names[i], name) == 0)
			return true;
	return false;
}

static bool check_echoes(const struct results *results, const struct trial *trial, struct error *error)
{
	char id[TRIAL_ID_SIZE];

	FOR_EACH_PAIR (name, &trial->results) {
		if (is_column(results, name))
			continue;

		const size_t column = header_find(results->points, name);
		const char *given = "";

		trial_id_text(trial, id);
		list_point(results, trial);
		if (name_equal(name, "trial_id"))
			given = id;
		else if (column != NOT_FOUND && results->is_input[column])
			given = results->point_cells[column];
		if (*given && !echo_agrees(given, field_after(name)))
			return FAIL(error,
				    "%s, line %zu, column %s: the command was given %.80s and printed %.80s; "
				    "results may not change inputs, so print it under another name or not at all",
				    trial->source, trial->line, name, given, field_after(name));
	}
	return true;
}

static bool has_value(const char *cell)
{
	const struct header header = { .source = "", .count = 1, .names = OWN_NAMES };
	struct error is_label;
	double number;

	return !row_number(&(struct row){ &header, "", 0, &cell }, 0, &number, &is_label) || !isnan(number);
}

static void gather(const struct results *results, const struct trial *trial)
{
	for (size_t i = 0; i < results->columns.count; i++) {
		const char *value = pairs_find(&trial->results, results->names[i]);

		results->values[i] = value ? value : "";
	}
}

/* Of the values that were last gathered. */
static bool is_good(const struct results *results, size_t column)
{
	const struct space *space = results->space;
	const char *text = results->values[column];
	struct error unwanted;
	double value;

	if (!space)
		return results->is_number[column] ? cell_number(text, &value) || cell_bool(text, &value)
						  : has_value(text);

	const struct row row = { .header = &results->columns, .source = "", .cells = results->values };
	const size_t variable = column == results->cost ? space->cost : space->input_count + column;

	return binding_read_one(results->binding, &row, variable, &value, &unwanted) && !isnan(value);
}

static void fail_result(struct trial *trial, const char *name, const char *value)
{
	if (*value)
		trial_fail(trial, TRIAL_FAILED, "bad result %s=%s", name, value);
	else
		trial_fail(trial, TRIAL_FAILED, "no result for %s%s", name, trial_reason(trial));
}

static void judge_first(struct results *results, struct trial *trial)
{
	size_t count = 0;

	list_point(results, trial);
	FOR_EACH_PAIR (name, &trial->results) {
		if (!is_result(results, trial, name))
			continue;
		if (!has_value(field_after(name))) {
			fail_result(trial, name, field_after(name));
			return;
		}
		count++;
	}
	if (count)
		results_adopt(results, trial);
	else
		trial_fail(trial, TRIAL_FAILED, "no results (name=value lines or a CSV header and one row)%s",
			   trial_reason(trial));
}

static void judge_by_columns(const struct results *results, struct trial *trial)
{
	gather(results, trial);
	for (size_t i = 0; i < results->columns.count && trial->status == TRIAL_OK; i++)
		if (i != results->cost && !is_good(results, i))
			fail_result(trial, results->names[i], results->values[i]);
}

bool results_judge(struct results *results, struct trial *trial, struct error *error)
{
	if (trial->status != TRIAL_OK)
		return true;
	if (!check_echoes(results, trial, error))
		return false;
	if (results->is_known)
		judge_by_columns(results, trial);
	else
		judge_first(results, trial);
	if (trial->status == TRIAL_OK)
		trial->reason.length = 0;
	return true;
}

static double printed_cost(const struct results *results, const struct trial *trial)
{
	const char *text =
		results->cost == NOT_FOUND ? NULL : pairs_find(&trial->results, results->names[results->cost]);
	double cost;

	return text && cell_number(text, &cost) && cost > 0 ? cost : 0;
}

void results_set_aside(const struct results *results, struct trial *trial)
{
	trial->attempts++;
	trial->spent_seconds += trial->seconds;
	trial->spent_cost += printed_cost(results, trial);
	trial_reset(trial);
}

void results_add_spent(const struct results *results, struct trial *trial)
{
	char total[NUMBER_TEXT_SIZE];

	trial->seconds += trial->spent_seconds;
	if (trial->seconds > 0)
		trial->seconds = fmax(round(trial->seconds * TICKS_A_SECOND), 1) / TICKS_A_SECOND;
	if (trial->spent_cost > 0 && results->cost != NOT_FOUND) {
		number_format(trial->spent_cost + printed_cost(results, trial), total);
		pairs_set(&trial->results, results->names[results->cost], total);
	}
	trial->spent_seconds = trial->spent_cost = 0;
}

static bool is_kept_input(const struct results *results, size_t column)
{
	return results->space && results->is_input[column];
}

/* A space's inputs are named too, or else an output T would be taken to replace an input t. */
void results_write_header(struct results *results, struct writer *writer)
{
	const size_t most = results->points->count + results->columns.count + COUNT_OF(OWN_NAMES);
	const char **names = ARENA_NEW(results->arena, const char *, most);
	size_t count = 0;

	results->is_known = true;
	for (size_t i = 0; i < results->points->count; i++)
		if (is_kept_input(results, i))
			names[count++] = results->points->names[i];
	for (size_t i = 0; i < results->columns.count; i++)
		names[count++] = results->names[i];
	memcpy(names + count, OWN_NAMES, sizeof(OWN_NAMES));
	results->cells = ARENA_NEW(results->arena, const char *, most);
	results->extension = extension_create(results->arena, results->points, names, count + COUNT_OF(OWN_NAMES));
	extension_write_header(results->extension, writer);
}

/* A failed trial keeps its cost. With no space that may be any number, unless it is the only result. */
static bool is_reported(const struct results *results, const struct trial *trial, size_t column)
{
	if (column == results->cost)
		return is_good(results, column);
	return trial->status == TRIAL_OK || (!results->space && results->columns.count > 1 &&
					     results->is_number[column] && is_good(results, column));
}

void results_write_row(const struct results *results, const struct trial *trial, struct writer *writer)
{
	const struct row row = trial_row(trial, results->points, results->point_cells);
	char id[TRIAL_ID_SIZE], seconds[NUMBER_TEXT_SIZE];
	const char *const own[] = { id, trial_status_name(trial->status), seconds, trial_reason(trial) };
	const char **cell = results->cells;

	for (size_t i = 0; i < results->points->count; i++)
		if (is_kept_input(results, i))
			*cell++ = row.cells[i];
	gather(results, trial);
	for (size_t i = 0; i < results->columns.count; i++)
		*cell++ = is_reported(results, trial, i) ? results->values[i] : "";
	trial_id_text(trial, id);
	number_format(trial->seconds, seconds);
	memcpy(cell, own, sizeof(own));
	extension_write_row(results->extension, writer, &row, results->cells);
}
