/* The two sources that need no model: ready predictions, and successes. */
#include "score/source.h"

#include "space/binding.h"

#include <math.h>
#include <string.h>
#include <strings.h>

/* With no variables, a binding still knows which trials failed. */
static struct binding *bind_status(struct arena *arena, const struct header *header, struct error *error)
{
	static const struct space no_variables = { .cost = NOT_FOUND, .weight = NOT_FOUND };

	return binding_create(arena, &no_variables, header, NEED_SITUATION, error);
}

/* 1 or 0, or NAN if the cell is neither true nor false. */
static double truth(const struct row *row, size_t column)
{
	struct error ignored;
	double value;

	return row_bool(row, column, &value, &ignored) ? value : NAN;
}

/* One output's columns, or NOT_FOUND. */
struct output_columns {
	enum type type;
	size_t measured, predicted, doubt, noise, chance;
	size_t level_count; /* the Y_prob_LEVEL columns */
	size_t *level_columns;
	const char **levels;
};

struct column_source {
	struct binding *status;
	struct output_columns *outputs;
};

static bool optional_number(const struct row *row, size_t column, double absent, double *value, struct error *error)
{
	*value = absent;
	return column == NOT_FOUND || row_number(row, column, value, error);
}

static bool compare_numbers(const struct output_columns *columns, const struct row *row, struct comparison *comparison,
			    struct error *error)
{
	double doubt, noise;

	if (!row_number(row, columns->measured, &comparison->measured, error) ||
	    !row_number(row, columns->predicted, &comparison->predicted, error) ||
	    !optional_number(row, columns->doubt, NAN, &doubt, error) ||
	    !optional_number(row, columns->noise, 0, &noise, error))
		return false;
	comparison->deviation = hypot(doubt, noise);
	return true;
}

static bool compare_bools(const struct output_columns *columns, const struct row *row, struct comparison *comparison,
			  struct error *error)
{
	double chance;

	if (!row_bool(row, columns->measured, &comparison->measured, error) ||
	    !row_bool(row, columns->predicted, &comparison->predicted, error) ||
	    !optional_number(row, columns->chance, NAN, &chance, error))
		return false;
	comparison->chance = comparison->measured == 1 ? chance : 1 - chance;
	return true;
}

/* Also 1.0 and 1. */
static bool labels_equal(const char *a, const char *b)
{
	double first, second;

	return name_equal(a, b) || (number_parse(a, &first) && number_parse(b, &second) && first == second);
}

static bool compare_labels(const struct output_columns *columns, const struct row *row, struct comparison *comparison,
			   struct error *error)
{
	const char *measured = row->cells[columns->measured], *predicted = row->cells[columns->predicted];

	if (cell_is_missing(measured) || cell_is_missing(predicted))
		return true;
	comparison->predicted = 1;
	comparison->measured =
		labels_equal(measured, predicted) || truth(row, columns->measured) == truth(row, columns->predicted);
	comparison->chance = columns->level_count ? 0 : NAN;
	for (size_t level = 0; level < columns->level_count; level++)
		if (labels_equal(measured, columns->levels[level]))
			return row_number(row, columns->level_columns[level], &comparison->chance, error);
	return true;
}

static bool compare_output(const struct output_columns *columns, const struct row *row, struct comparison *comparison,
			   struct error *error)
{
	if (columns->type == TYPE_BOOL)
		return compare_bools(columns, row, comparison, error);
	if (columns->type == TYPE_CHOICE)
		return compare_labels(columns, row, comparison, error);
	return compare_numbers(columns, row, comparison, error);
}

static bool compare_columns(struct source *source, const struct table *rows, struct comparison *comparisons,
			    struct error *error)
{
	const struct column_source *state = source->state;

	for (size_t i = 0; i < table_rows(rows); i++) {
		const struct row row = table_row(rows, i);
		const bool failed = binding_failed(state->status, &row);

		source->failed += failed;
		for (size_t output = 0; !failed && output < source->output_count; output++)
			if (!compare_output(&state->outputs[output], &row,
					    &comparisons[i * source->output_count + output], error))
				return false;
	}
	return true;
}

static struct output_columns find_columns(struct arena *arena, const struct header *header, const char *name)
{
	const char *prefix = arena_format(arena, "%s_prob_", name);
	struct output_columns columns = { .measured = header_find(header, name),
					  .predicted = header_find(header, arena_format(arena, "%s_pred", name)),
					  .doubt = header_find(header, arena_format(arena, "%s_sd", name)),
					  .noise = header_find(header, arena_format(arena, "%s_noise", name)),
					  .chance = header_find(header, arena_format(arena, "%s_prob", name)) };

	if (columns.predicted == NOT_FOUND)
		return columns;
	columns.level_columns = ARENA_NEW(arena, size_t, header->count);
	columns.levels = ARENA_NEW(arena, const char *, header->count);
	for (size_t column = 0; column < header->count; column++)
		if (strncasecmp(header->names[column], prefix, strlen(prefix)) == 0) {
			columns.level_columns[columns.level_count] = column;
			columns.levels[columns.level_count++] = header->names[column] + strlen(prefix);
		}
	return columns;
}

static bool is_number(const struct row *row, size_t column)
{
	struct error ignored;
	double value;

	return row_number(row, column, &value, &ignored);
}

static bool has_both(const struct output_columns *columns, const struct row *row)
{
	return !cell_is_missing(row->cells[columns->measured]) && !cell_is_missing(row->cells[columns->predicted]);
}

bool source_types_shown(struct arena *scratch, const struct table *first)
{
	if (table_rows(first) == 0)
		return false;

	const struct header *header = table_header(first);
	const struct row last = table_row(first, table_rows(first) - 1);
	const struct arena_mark mark = arena_mark(scratch);
	bool shown = true;

	for (size_t column = 0; shown && column < header->count; column++) {
		const struct output_columns columns = find_columns(scratch, header, header->names[column]);

		shown = columns.predicted == NOT_FOUND || has_both(&columns, &last);
	}
	arena_rewind(scratch, mark);
	return shown;
}

static enum type guess_type(const struct output_columns *columns, const struct table *first)
{
	if (columns->chance != NOT_FOUND)
		return TYPE_BOOL;
	if (columns->level_count)
		return TYPE_CHOICE;
	for (size_t i = 0; i < table_rows(first); i++) {
		const struct row row = table_row(first, i);

		if (!has_both(columns, &row))
			continue;

		const bool both_truths = !isnan(truth(&row, columns->measured) + truth(&row, columns->predicted));
		const int numbers = is_number(&row, columns->measured) + is_number(&row, columns->predicted);

		/* A number beside other text is a mistake, which reading it as a number will name. */
		return numbers == 0 || (numbers == 1 && both_truths) ? TYPE_CHOICE : TYPE_REAL;
	}
	return TYPE_REAL;
}

static void add_output(struct source *source, const char *name, const struct output_columns *columns)
{
	const struct column_source *state = source->state;
	const enum score_kind kind = score_kind_of(&(struct variable){ .type = columns->type });
	const bool has_chances = columns->type == TYPE_BOOL ? columns->chance != NOT_FOUND : columns->level_count > 0;

	state->outputs[source->output_count] = *columns;
	source->scores[source->output_count++] =
		(struct score){ .output = name,
				.kind = kind,
				.tolerance = NAN,
				.has_uncertainty = kind == SCORE_NUMBER ? columns->doubt != NOT_FOUND : has_chances };
}

static bool add_listed_outputs(struct arena *arena, struct source *source, const struct space *space,
			       const struct header *header, struct error *error)
{
	source->scores = ARENA_NEW(arena, struct score, space->output_count);
	for (size_t i = 0; i < space->output_count; i++) {
		const struct variable *output = &space->variables[space->input_count + i];
		struct output_columns columns = find_columns(arena, header, output->name);

		if (!header_require(header, output->name, &columns.measured, error) ||
		    !header_require(header, arena_format(arena, "%s_pred", output->name), &columns.predicted, error))
			return false;
		columns.type = output->type;
		add_output(source, output->name, &columns);
	}
	return true;
}

static bool add_found_outputs(struct arena *arena, struct source *source, const struct header *header,
			      const struct table *first, struct error *error)
{
	struct output_columns *found = ARENA_NEW(arena, struct output_columns, header->count);
	bool from_hone = false;
	size_t count = 0;

	for (size_t column = 0; column < header->count; column++) {
		const struct output_columns columns = find_columns(arena, header, header->names[column]);

		if (columns.predicted == NOT_FOUND)
			continue;
		found[count++] = columns;
		from_hone |= columns.doubt != NOT_FOUND &&
			     (columns.noise != NOT_FOUND || columns.chance != NOT_FOUND || columns.level_count);
	}
	source->scores = ARENA_NEW(arena, struct score, count);
	for (size_t i = 0; i < count; i++) {
		const bool is_cost = from_hone && found[i].doubt == NOT_FOUND; /* predict gives a cost no Y_sd */

		found[i].type = guess_type(&found[i], first);
		if (!is_cost)
			add_output(source, arena_text(arena, header->names[found[i].measured]), &found[i]);
	}
	return count > 0 || FAIL(error,
				 "%s, line %zu: no column Y has a Y_pred beside it, so there is nothing to score; "
				 "give --model FILE or --success COLUMN, or pass the trials through hone predict",
				 header->source, header->line);
}

struct source *source_of_columns(struct arena *arena, const struct space *space, const struct header *header,
				 const struct table *first, struct error *error)
{
	struct column_source *state = ARENA_NEW(arena, struct column_source, 1);
	struct source *source = ARENA_NEW(arena, struct source, 1);

	state->status = bind_status(arena, header, error);
	state->outputs = ARENA_NEW(arena, struct output_columns, header->count);
	*source = (struct source){ .compare = compare_columns, .state = state };
	if (!state->status)
		return NULL;
	if (space)
		return add_listed_outputs(arena, source, space, header, error) ? source : NULL;
	return add_found_outputs(arena, source, header, first, error) ? source : NULL;
}

struct success_source {
	struct binding *status;
	size_t column;
	const char *wanted; /* NULL for true */
	double wanted_truth;
};

static bool read_success(const struct success_source *state, const struct row *row, double *success,
			 struct error *error)
{
	const char *cell = row->cells[state->column];

	if (binding_failed(state->status, row))
		*success = 0;
	else if (!state->wanted)
		return row_bool(row, state->column, success, error);
	else if (!cell_is_missing(cell))
		*success = labels_equal(cell, state->wanted) || truth(row, state->column) == state->wanted_truth;
	return true;
}

static bool compare_success(struct source *source, const struct table *rows, struct comparison *comparisons,
			    struct error *error)
{
	for (size_t i = 0; i < table_rows(rows); i++) {
		const struct row row = table_row(rows, i);

		comparisons[i].predicted = 1;
		if (!read_success(source->state, &row, &comparisons[i].measured, error))
			return false;
	}
	return true;
}

struct source *source_of_success(struct arena *arena, const char *success, const struct header *header,
				 struct error *error)
{
	struct success_source *state = ARENA_NEW(arena, struct success_source, 1);
	struct source *source = ARENA_NEW(arena, struct source, 1);
	char *name = arena_text(arena, success);
	char *equals = header_find(header, name) == NOT_FOUND ? strchr(name, '=') : NULL;

	if (equals) {
		*equals = '\0';
		state->wanted = equals + 1;
		state->wanted_truth = truth(&(struct row){ header, header->source, header->line, &state->wanted }, 0);
	}
	state->status = bind_status(arena, header, error);
	if (!state->status || !header_require(header, name, &state->column, error))
		return NULL;
	*source = (struct source){ .output_count = 1,
				   .scores = ARENA_NEW(arena, struct score, 1),
				   .compare = compare_success,
				   .state = state };
	source->scores[0] = (struct score){ .output = name, .kind = SCORE_SUCCESS, .tolerance = NAN };
	return source;
}
