#include "space/binding.h"

#include "base/hash.h"
#include "space/words.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
	LEVELS_SHOWN = 8 /* in a message */
};

struct level {
	const char *text;
	size_t index;
};

struct bound {
	size_t column;
	struct level *sorted; /* a choice's levels when it was bound, for the usual cell, which is spelt exactly so */
	size_t sorted_count;
};

struct binding {
	const struct space *space;
	struct bound *variables;
	size_t status_column, id_column;
};

static int compare_levels(const void *a, const void *b)
{
	return strcmp(((const struct level *)a)->text, ((const struct level *)b)->text);
}

static void sort_levels(struct arena *arena, const struct variable *variable, struct bound *bound)
{
	bound->sorted_count = variable->level_count;
	bound->sorted = ARENA_NEW(arena, struct level, bound->sorted_count);
	for (size_t i = 0; i < bound->sorted_count; i++)
		bound->sorted[i] = (struct level){ variable->levels[i], i };
	qsort(bound->sorted, bound->sorted_count, sizeof(*bound->sorted), compare_levels);
}

static bool is_needed(enum role role, enum binding_need need)
{
	return (role == ROLE_INPUT && need >= NEED_SITUATION) || (role == ROLE_ACTION && need >= NEED_POINT) ||
	       (role == ROLE_OUTPUT && need == NEED_TRIAL);
}

static const size_t *find_columns(struct arena *arena, const struct space *space, const struct header *header)
{
	const char **names = ARENA_NEW(arena, const char *, space->count);
	size_t *columns = ARENA_NEW(arena, size_t, space->count);

	for (size_t i = 0; i < space->count; i++)
		names[i] = space->variables[i].name;
	header_match(header, names, space->count, columns);
	return columns;
}

struct binding *binding_create(struct arena *arena, const struct space *space, const struct header *header,
			       enum binding_need need, struct error *error)
{
	struct binding *binding = ARENA_NEW(arena, struct binding, 1);
	const size_t *columns = find_columns(arena, space, header);

	*binding = (struct binding){ .space = space,
				     .variables = ARENA_NEW(arena, struct bound, space->count),
				     .status_column = header_find(header, "trial_status"),
				     .id_column = header_find(header, "trial_id") };
	for (size_t i = 0; i < space->count; i++) {
		const struct variable *variable = &space->variables[i];
		size_t column = binding->variables[i].column = columns[i];

		if (column == NOT_FOUND && is_needed(variable->role, need)) {
			if (header_require(header, variable->name, &column, error))
				error_set(error, "%s, line %zu: no column '%s'; '%s' is another variable",
					  header->source, header->line, variable->name, header->names[column]);
			return NULL;
		}
		if (variable->type == TYPE_CHOICE)
			sort_levels(arena, variable, &binding->variables[i]);
	}
	return binding;
}

size_t binding_column(const struct binding *binding, size_t variable)
{
	return binding->variables[variable].column;
}

static bool refuse_level(const struct variable *variable, const struct row *row, size_t column, struct error *error)
{
	struct buffer known = { 0 };

	buffer_clear(&known);
	for (size_t i = 0; i < size_min(variable->level_count, LEVELS_SHOWN); i++) {
		buffer_add_text(&known, i ? "|" : "");
		buffer_add_text(&known, variable->levels[i]);
	}
	row_error(row, column, error, "'%.80s' is not one of the levels %.400s%s; correct it, or add it to the space",
		  row->cells[column], known.bytes, variable->level_count > LEVELS_SHOWN ? "|..." : "");
	buffer_release(&known);
	return false;
}

static bool read_level(const struct variable *variable, const struct bound *bound, const struct row *row, double *value,
		       struct error *error)
{
	const struct level key = { .text = row->cells[bound->column] };
	const struct level *exact = bsearch(&key, bound->sorted, bound->sorted_count, sizeof(key), compare_levels);
	const size_t level = exact ? exact->index : variable_find_level(variable, key.text);

	if (level != NOT_FOUND)
		*value = (double)level;
	else if (cell_is_missing(key.text))
		*value = NAN;
	else if (variable->role == ROLE_OUTPUT)
		*value = (double)variable->level_count;
	else
		return refuse_level(variable, row, bound->column, error);
	return true;
}

static bool check_number(const struct variable *variable, const struct row *row, size_t column, double value,
			 struct error *error)
{
	const char *cell = row->cells[column];

	if (variable->role >= ROLE_COST)
		return !(value < 0) || FAIL_CELL(row, column, error, "a %s cannot be negative, as %.80s is",
						 role_words[variable->role], cell);
	if (variable->type == TYPE_LOG && value <= 0)
		return FAIL_CELL(row, column, error, "a log scale cannot hold %.80s; correct it, or make the type real",
				 cell);
	if (variable->type == TYPE_INT && variable->role != ROLE_OUTPUT && value > floor(value))
		return FAIL_CELL(row, column, error, "%.80s is not a whole number; correct it, or make the type real",
				 cell);
	return true;
}

bool binding_read_one(const struct binding *binding, const struct row *row, size_t variable, double *value,
		      struct error *error)
{
	const struct variable *read = &binding->space->variables[variable];
	const struct bound *bound = &binding->variables[variable];

	*value = NAN;
	if (bound->column == NOT_FOUND)
		return true;
	if (read->type == TYPE_CHOICE)
		return read_level(read, bound, row, value, error);
	if (read->type == TYPE_BOOL)
		return row_bool(row, bound->column, value, error);
	return row_number(row, bound->column, value, error) && check_number(read, row, bound->column, *value, error);
}

bool binding_read(const struct binding *binding, const struct row *row, size_t count, double *values,
		  struct error *error)
{
	for (size_t i = 0; i < count; i++)
		if (!binding_read_one(binding, row, i, &values[i], error))
			return false;
	return true;
}

bool status_is_failure(const char *status)
{
	return strcmp(status, "ok") != 0 && (name_equal(status, "failed") || name_equal(status, "timeout"));
}

bool binding_failed(const struct binding *binding, const struct row *row)
{
	return binding->status_column != NOT_FOUND && status_is_failure(row->cells[binding->status_column]);
}

uint64_t binding_id(const struct binding *binding, const struct row *row)
{
	if (binding->id_column == NOT_FOUND || cell_is_missing(row->cells[binding->id_column]))
		return 0;
	return hash_text(0, row->cells[binding->id_column]) | 1;
}
