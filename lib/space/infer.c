/* The space that a table implies, for users who have no space file. */
#include "space/assemble.h"
#include "space/census.h"
#include "space/gather.h"
#include "space/own.h"

#include <math.h>
#include <string.h>

enum {
	COUNTER_ROWS = 8 /* fewer that count 1, 2, 3 may well be a swept input */
};

struct inference {
	struct arena *arena;
	const struct space_hints *hints;
	struct table *table, *pool; /* the pool may be NULL */
	const struct header *header;
	struct variable *variables; /* by column; one with no name is not used */
};

static struct table *read_table(struct reader *reader, struct error *error)
{
	struct table *table = table_create(reader_header(reader));
	enum read_status status = READ_ERROR;
	struct row row;

	while ((status = reader_next(reader, &row, error)) == READ_ROW &&
	       gather_check_size(&row, table_rows(table), row.header->count, error))
		table_add(table, &row);
	if (status == READ_END)
		return table;
	table_free(table);
	return NULL;
}

static size_t pool_column(const struct inference *inference, size_t column)
{
	return inference->pool ? header_find(table_header(inference->pool), inference->header->names[column])
			       : NOT_FOUND;
}

/* An output is judged by the trials that succeeded; an input by all of them and by the pool. */
static struct census take_census(const struct inference *inference, size_t column, enum role role)
{
	struct census census = { 0 };

	census_add(&census, inference->table, column,
		   role == ROLE_OUTPUT ? header_find(inference->header, "trial_status") : NOT_FOUND);
	if (role == ROLE_INPUT && pool_column(inference, column) != NOT_FOUND)
		census_add(&census, inference->pool, pool_column(inference, column), NOT_FOUND);
	return census;
}

static bool add_levels(struct arena *arena, struct variable *choice, const struct table *table, size_t column,
		       struct error *error)
{
	for (size_t i = 0; column != NOT_FOUND && i < table_rows(table); i++) {
		const struct row row = table_row(table, i);
		const char *cell = row.cells[column];

		if (variable_find_level(choice, cell) == NOT_FOUND && !cell_is_missing(cell) &&
		    !variable_add_level(arena, choice, cell))
			return FAIL_CELL(&row, column, error,
					 "more than %d levels, which is the limit; choose inputs with --input",
					 SPACE_MAX_LEVELS);
	}
	return true;
}

/* Letters such as F and N, with no T or Y, are levels. So far, an output that was always 0 may be any number. */
static bool is_bool(const struct census *census, enum role role)
{
	if (census->words || census->binaries < census->numbers)
		return false;
	if (census->truths)
		return census->truths > census->letters || (census->trues && census->trues < census->truths);
	return role == ROLE_OUTPUT && census->min < census->max;
}

static bool describe(struct inference *inference, size_t column, enum role role, const struct census *census,
		     struct error *error)
{
	struct variable *variable = &inference->variables[column];

	*variable = (struct variable){ .name = arena_text(inference->arena, inference->header->names[column]),
				       .role = role,
				       .type = TYPE_REAL,
				       .min = role == ROLE_INPUT ? census->min : NAN,
				       .max = role == ROLE_INPUT ? census->max : NAN };
	if (is_bool(census, role)) {
		variable_make_bool(inference->arena, variable);
	} else if (!census_is_numeric(census)) {
		variable->type = TYPE_CHOICE;
		return role == ROLE_OUTPUT ||
		       (add_levels(inference->arena, variable, inference->table, column, error) &&
			add_levels(inference->arena, variable, inference->pool, pool_column(inference, column), error));
	}
	return true;
}

static bool describe_named(struct inference *inference, const char *const *names, size_t count, enum role role,
			   struct error *error)
{
	for (size_t i = 0; i < count; i++) {
		size_t column = 0;

		if (!header_require(inference->header, names[i], &column, error))
			return false;
		if (inference->variables[column].name && inference->variables[column].role != role)
			return FAIL(error, "'%s' cannot be both an input and an output", names[i]);

		const struct census census = take_census(inference, column, role);

		if (!describe(inference, column, role, &census, error))
			return false;
	}
	return true;
}

static bool is_own(const struct inference *inference, size_t column)
{
	for (size_t i = 0; i < inference->hints->output_count; i++)
		if (name_is_derived_from(inference->header->names[column], inference->hints->outputs[i]))
			return true;
	return column_origin(inference->header, column) != COLUMN_USER;
}

static bool is_index(const struct inference *inference, size_t column)
{
	static const char *const sure[] = { "",		"index",     "id",	"row",	"rowid",
					    "rownames", "row.names", "level_0", "...1", "#" };
	static const char *const likely[] = {
		"no", "no.", "nr", "run", "trial", "sample", "entry", "experiment", "idx"
	};
	const char *name = inference->header->names[column], *ending = strrchr(name, strchr(name, '_') ? '_' : ' ');
	struct census census = { 0 };

	if (name_is_one_of(name, sure, COUNT_OF(sure)) || strncmp(name, "Unnamed: ", strlen("Unnamed: ")) == 0)
		return true;
	census_add(&census, inference->table, column, NOT_FOUND);
	if (!census.rows || census.wholes < census.rows)
		return false;
	if (name_is_one_of(name, likely, COUNT_OF(likely)) || (ending && name_equal(ending + 1, "id")))
		return column_is_all_different(inference->table, column);
	return column == 0 && census.rows >= COUNTER_ROWS && census.steps + 1 == census.rows && census.min <= 1 &&
	       census.min >= 0;
}

/* Notes, time stamps and the like: a column that is mostly blank, or text that never comes twice. */
static bool is_remark(const struct inference *inference, size_t column, const struct census *census)
{
	const size_t in_pool = pool_column(inference, column);

	if (2 * (census->numbers + census->truths + census->words) < census->rows)
		return true;
	return !census_is_numeric(census) && !is_bool(census, ROLE_INPUT) &&
	       column_is_all_different(inference->table, column) &&
	       (in_pool == NOT_FOUND || column_is_all_different(inference->pool, in_pool));
}

static bool describe_if_input(struct inference *inference, size_t column, struct error *error)
{
	if (inference->variables[column].name || is_own(inference, column) ||
	    (inference->pool && pool_column(inference, column) == NOT_FOUND))
		return true;

	const struct census census = take_census(inference, column, ROLE_INPUT);

	return is_remark(inference, column, &census) || describe(inference, column, ROLE_INPUT, &census, error);
}

static size_t count_inputs(const struct inference *inference)
{
	size_t count = 0;

	for (size_t i = 0; i < inference->header->count; i++)
		count += inference->variables[i].name && inference->variables[i].role == ROLE_INPUT;
	return count;
}

static bool find_inputs(struct inference *inference, struct error *error)
{
	const struct header *header = inference->header;

	for (size_t i = 0; i < header->count; i++)
		if (!is_index(inference, i) && !describe_if_input(inference, i, error))
			return false;
	/* With nothing else to learn from, a first column that counts the rows is the input. */
	if (!count_inputs(inference) && *header->names[0] && !describe_if_input(inference, 0, error))
		return false;
	return count_inputs(inference) ||
	       FAIL(error, "%s, line %zu: no column looks like an input%s; name them with --input", header->source,
		    header->line, inference->pool ? " and is in the pool too" : "");
}

static struct space *infer_space(struct inference *inference, struct error *error)
{
	const struct space_hints *hints = inference->hints;
	size_t count = 0;

	if (!describe_named(inference, hints->outputs, hints->output_count, ROLE_OUTPUT, error) ||
	    !describe_named(inference, hints->inputs, hints->input_count, ROLE_INPUT, error) ||
	    (!hints->input_count && !find_inputs(inference, error)))
		return NULL;
	for (size_t i = 0; i < inference->header->count; i++)
		if (inference->variables[i].name)
			inference->variables[count++] = inference->variables[i];
	return space_assemble(inference->arena, inference->variables, count, inference->header->source, error);
}

static struct trials *gather_table(struct arena *arena, struct space *space, const struct table *table,
				   struct error *error)
{
	struct gather gather;
	bool ok = gather_start(&gather, arena, space, table_header(table), error);

	for (size_t i = 0; ok && i < table_rows(table); i++) {
		const struct row row = table_row(table, i);

		ok = gather_add(&gather, &row, error);
	}
	return gather_finish(&gather, ok);
}

struct trials *trials_infer(struct arena *arena, const struct space_hints *hints, struct reader *reader,
			    struct error *error)
{
	struct inference inference = { .arena = arena, .hints = hints, .header = reader_header(reader) };
	struct trials *trials = NULL;
	struct space *space = NULL;

	inference.variables = ARENA_NEW(arena, struct variable, inference.header->count);
	if ((!hints->pool_path || (inference.pool = table_read(hints->pool_path, error))) &&
	    (inference.table = read_table(reader, error)) && (space = infer_space(&inference, error)))
		trials = gather_table(arena, space, inference.table, error);
	table_free(inference.table);
	table_free(inference.pool);
	return trials;
}
