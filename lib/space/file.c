/* Reading a space file: its columns, and what its rows must agree on. */
#include "cli/spelling.h"
#include "csv/table.h"
#include "space/assemble.h"
#include "space/constraints.h"
#include "space/entry.h"
#include "space/own.h"

#include <string.h>

struct file {
	struct table *rows;
	size_t columns[FIELD_COUNT];
	size_t *roles; /* by row */
};

static struct entry entry_at(const struct file *file, size_t index)
{
	return (struct entry){ table_row(file->rows, index), file->columns };
}

/* Other columns, such as a unit or a note, are the user's own, unless one looks like a slip for a missing field. */
static bool find_columns(const struct header *header, size_t *columns, struct error *error)
{
	for (enum field field = 0; field < FIELD_COUNT; field++)
		columns[field] = header_find(header, field_words[field]);
	for (size_t i = 0; i < header->count; i++) {
		struct spelling spelling = { .typed = header->names[i] };

		for (enum field field = 0; field < FIELD_COUNT; field++)
			if (columns[field] == NOT_FOUND)
				spelling_offer(&spelling, "", field_words[field]);
		if (*spelling.hint && spelling.edits == 1)
			return FAIL(error, "%s, line %zu, column %s: a space file has no such column%s", header->source,
				    header->line, header->names[i], spelling.hint);
	}
	if (columns[FIELD_NAME] == NOT_FOUND || columns[FIELD_ROLE] == NOT_FOUND)
		return FAIL(error, "%s, line %zu: no column '%s'; a space file starts name,role,type,min,max,levels",
			    header->source, header->line, columns[FIELD_NAME] == NOT_FOUND ? "name" : "role");
	return true;
}

static bool load_rows(struct arena *arena, struct reader *reader, struct file *file, struct error *error)
{
	const size_t limit = SPACE_MAX_VARIABLES + SPACE_MAX_CONSTRAINTS;
	struct entry entry = { .columns = file->columns };
	enum read_status status = READ_ROW;

	file->roles = ARENA_NEW(arena, size_t, limit);
	while ((status = reader_next(reader, &entry.row, error)) == READ_ROW) {
		if (table_rows(file->rows) == limit)
			return FAIL_ENTRY(&entry, FIELD_NAME, error,
					  "too many rows: the limits are %d inputs, %d outputs and %d constraints",
					  SPACE_MAX_INPUTS, SPACE_MAX_OUTPUTS, SPACE_MAX_CONSTRAINTS);
		if (!entry_role(&entry, &file->roles[table_rows(file->rows)], error))
			return false;
		table_add(file->rows, &entry.row);
	}
	return status == READ_END;
}

static bool check_is_new(const struct entry *entry, const struct variable *variables, size_t index, struct error *error)
{
	const struct variable *latest = &variables[index];

	for (size_t i = 0; i < index; i++) {
		if (strcmp(variables[i].name, latest->name) == 0)
			return FAIL_ENTRY(entry, FIELD_NAME, error, "'%.80s' is listed twice", latest->name);
		if (latest->role >= ROLE_COST && variables[i].role == latest->role)
			return FAIL_ENTRY(entry, FIELD_ROLE, error,
					  "'%.80s' is the %s already, and there can be only one", variables[i].name,
					  role_words[latest->role]);
	}
	return true;
}

static struct space *read_variables(struct arena *arena, const struct file *file, struct error *error)
{
	struct variable *variables = ARENA_NEW(arena, struct variable, table_rows(file->rows));
	size_t count = 0;

	for (size_t i = 0; i < table_rows(file->rows); i++) {
		const struct entry entry = entry_at(file, i);

		if (file->roles[i] == ROLE_CONSTRAINT)
			continue;
		if (!entry_variable(arena, &entry, (enum role)file->roles[i], &variables[count], error) ||
		    !check_is_new(&entry, variables, count, error))
			return NULL;
		count++;
	}
	return space_assemble(arena, variables, count, table_header(file->rows)->source, error);
}

static bool has_room(const struct space *space)
{
	struct constraints *constraints = constraints_create(space);
	double point[SPACE_MAX_INPUTS];
	const bool found = constraints_find_room(constraints, point);

	constraints_free(constraints);
	return found;
}

/* A constraint stands in place of a name, or else has a name and stands in place of the levels. */
static enum field constraint_field(const struct entry *entry)
{
	return cell_is_missing(entry_text(entry, FIELD_LEVELS)) ? FIELD_NAME : FIELD_LEVELS;
}

static bool read_constraints(struct arena *arena, const struct file *file, struct space *space, struct error *error)
{
	space->constraints = ARENA_NEW(arena, const char *, table_rows(file->rows) - space->count);
	for (size_t i = 0; i < table_rows(file->rows); i++) {
		const struct entry entry = entry_at(file, i);
		const enum field field = constraint_field(&entry);
		struct error cause;

		if (file->roles[i] != ROLE_CONSTRAINT)
			continue;
		if (space->constraint_count == SPACE_MAX_CONSTRAINTS)
			return FAIL_ENTRY(&entry, field, error, "more than %d constraints, which is the limit",
					  SPACE_MAX_CONSTRAINTS);
		if (!cell_is_missing(entry_text(&entry, FIELD_MIN)) || !cell_is_missing(entry_text(&entry, FIELD_MAX)))
			return FAIL_ENTRY(&entry, field, error,
					  "a constraint has no min or max; write it as in a + b <= 1");
		if (!constraint_check(space, entry_text(&entry, field), &cause))
			return FAIL_ENTRY(&entry, field, error, "%s", cause.message);
		space->constraints[space->constraint_count++] = arena_text(arena, entry_text(&entry, field));
	}
	return true;
}

/* The row of the first constraint with which no room is left, given that all of them leave none. */
static struct entry find_tightest(const struct file *file, const struct space *space)
{
	struct space fewer = *space;
	size_t roomy = 0, tight = space->constraint_count, row = 0;

	while (roomy + 1 < tight) {
		fewer.constraint_count = (roomy + tight) / 2;
		*(has_room(&fewer) ? &roomy : &tight) = fewer.constraint_count;
	}
	for (; file->roles[row] != ROLE_CONSTRAINT || --tight; row++)
		continue;
	return entry_at(file, row);
}

static bool check_room(const struct file *file, const struct space *space, struct error *error)
{
	if (!space->constraint_count || has_room(space))
		return true;

	const struct entry entry = find_tightest(file, space);
	const char *text = entry_text(&entry, constraint_field(&entry));

	return FAIL_ENTRY(&entry, constraint_field(&entry), error,
			  "the constraint '%.200s' leaves no room in the space; %s", text,
			  strstr(text, "==")
				  ? "rather than hold real inputs to ==, leave one out and derive it from the rest"
				  : "loosen it, or widen the ranges");
}

static bool collides(const struct space *space, const char *name, size_t role)
{
	for (size_t i = space->input_count; i < space->count; i++)
		if (i != space->weight && name_is_derived_from(name, space->variables[i].name))
			return true;
	if (role == ROLE_WEIGHT || (role > ROLE_ACTION && name_equal(name, "trial_seconds")))
		return false;
	return name_origin(name) != COLUMN_USER;
}

static bool check_for_use(const struct file *file, const struct space *space, struct error *error)
{
	if (!space->input_count)
		return FAIL(error, "%s: the space has no inputs; add a row such as x,input,real,0,1,",
			    table_header(file->rows)->source);
	for (size_t i = 0; i < table_rows(file->rows); i++) {
		const struct entry entry = entry_at(file, i);
		const char *name = entry_text(&entry, FIELD_NAME);

		if (file->roles[i] != ROLE_CONSTRAINT && collides(space, name, file->roles[i]))
			return FAIL_ENTRY(&entry, FIELD_NAME, error,
					  "hone keeps the name '%.80s' for a column of its own; choose another", name);
	}
	return check_room(file, space, error);
}

/* Closes the reader, which may be NULL. */
static struct space *read_space(struct arena *arena, struct reader *reader, bool from_user, struct error *error)
{
	if (!reader)
		return NULL;

	struct file file = { .rows = table_create(reader_header(reader)) };
	struct space *space = NULL;
	const bool ok = find_columns(reader_header(reader), file.columns, error) &&
			load_rows(arena, reader, &file, error) && (space = read_variables(arena, &file, error)) &&
			read_constraints(arena, &file, space, error) &&
			(!from_user || check_for_use(&file, space, error));

	table_free(file.rows);
	reader_close(reader);
	return ok ? space : NULL;
}

struct space *space_read(struct arena *arena, const char *path, struct error *error)
{
	return read_space(arena, reader_open(path, error), true, error);
}

struct space *space_parse(struct arena *arena, const char *text, const char *source, struct error *error)
{
	return read_space(arena, reader_open_text(text, strlen(text), source, error), false, error);
}
