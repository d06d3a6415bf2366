/* A space as a whole: putting it together, looking things up in it, and its clean text. */
#include "space/space.h"

#include "csv/writer.h"
#include "space/assemble.h"
#include "space/encode.h"
#include "space/words.h"

#include <string.h>

const char *const field_words[] = { "name", "role", "type", "min", "max", "levels" };
const char *const role_words[] = { "input", "action", "output", "cost", "weight", "constraint" };
const char *const type_words[] = { "real", "log", "int", "bool", "choice" };

size_t space_find(const struct space *space, const char *name)
{
	for (size_t i = 0; i < space->count; i++)
		if (strcmp(space->variables[i].name, name) == 0)
			return i;
	for (size_t i = 0; i < space->count; i++)
		if (name_equal(space->variables[i].name, name))
			return i;
	return NOT_FOUND;
}

size_t space_action_count(const struct space *space)
{
	size_t count = 0;

	for (size_t i = 0; i < space->input_count; i++)
		count += space->variables[i].role == ROLE_ACTION;
	return count;
}

void variable_make_bool(struct arena *arena, struct variable *variable)
{
	static const char *const levels[] = { "0", "1" };

	variable->type = TYPE_BOOL;
	variable->min = 0;
	variable->max = 1;
	variable->level_count = COUNT_OF(levels);
	variable->levels = arena_copy(arena, levels, COUNT_OF(levels), sizeof(*levels));
}

/* Appends the variables whose role is in the range, and returns how many those are. */
static size_t take_roles(struct space *space, const struct variable *variables, size_t count, enum role first,
			 enum role last)
{
	const size_t before = space->count;

	for (size_t i = 0; i < count; i++)
		if (variables[i].role >= first && variables[i].role <= last)
			space->variables[space->count++] = variables[i];
	return space->count - before;
}

static bool check_limits(const struct space *space, const char *source, struct error *error)
{
	if (space->input_count > SPACE_MAX_INPUTS || space->output_count > SPACE_MAX_OUTPUTS)
		return FAIL(error, "%s: %zu inputs and %zu outputs, where the limits are %d and %d; leave some out",
			    source, space->input_count, space->output_count, SPACE_MAX_INPUTS, SPACE_MAX_OUTPUTS);
	if (encode_width(space) > SPACE_MAX_WIDTH)
		return FAIL(error,
			    "%s: the inputs and their levels make %zu features, where the limit is %d; "
			    "describe the largest choices by numbers instead",
			    source, encode_width(space), SPACE_MAX_WIDTH);
	return true;
}

struct space *space_assemble(struct arena *arena, const struct variable *variables, size_t count, const char *source,
			     struct error *error)
{
	struct space *space = ARENA_NEW(arena, struct space, 1);

	space->variables = ARENA_NEW(arena, struct variable, count);
	space->input_count = take_roles(space, variables, count, ROLE_INPUT, ROLE_ACTION);
	space->output_count = take_roles(space, variables, count, ROLE_OUTPUT, ROLE_OUTPUT);
	space->cost = take_roles(space, variables, count, ROLE_COST, ROLE_COST) ? space->count - 1 : NOT_FOUND;
	space->weight = take_roles(space, variables, count, ROLE_WEIGHT, ROLE_WEIGHT) ? space->count - 1 : NOT_FOUND;
	return check_limits(space, source, error) ? space : NULL;
}

static void add_level(struct buffer *cell, const char *level, bool separate)
{
	for (const char *at = level; *at; at++) {
		if (*at == '|')
			buffer_add_text(cell, "\\");
		buffer_add(cell, at, 1);
	}
	if (separate)
		buffer_add_text(cell, cell->length && cell->bytes[cell->length - 1] == '\\' ? " |" : "|");
}

static void format_levels(const struct variable *variable, struct buffer *cell)
{
	const size_t count = variable->type == TYPE_CHOICE ? variable->level_count : variable->setting_count;
	char text[NUMBER_TEXT_SIZE];

	buffer_clear(cell);
	for (size_t i = 0; i < count; i++) {
		const double value = variable->type == TYPE_CHOICE ? (double)i : variable->settings[i];
		const char *level = variable_format(variable, value, text);

		/* A bar after a lone level shows that it is neither a missing cell nor a list with the wrong separator.
		 */
		add_level(cell, level,
			  i + 1 < count || (count == 1 && (strpbrk(level, ",;") || cell_is_missing(level))));
	}
}

static void write_variable(struct writer *writer, const struct variable *variable)
{
	const bool has_range = variable->type != TYPE_BOOL && variable->type != TYPE_CHOICE;
	char min[NUMBER_TEXT_SIZE], max[NUMBER_TEXT_SIZE];
	struct buffer levels = { 0 };

	format_levels(variable, &levels);

	const char *const cells[FIELD_COUNT] = { variable->name,
						 role_words[variable->role],
						 type_words[variable->type],
						 has_range ? variable_format(variable, variable->min, min) : "",
						 has_range ? variable_format(variable, variable->max, max) : "",
						 levels.bytes };

	writer_row(writer, cells, FIELD_COUNT);
	buffer_release(&levels);
}

void space_format(const struct space *space, struct buffer *text)
{
	struct writer *writer = writer_open_buffer(text);
	struct error never;

	writer_row(writer, field_words, FIELD_COUNT);
	for (size_t i = 0; i < space->count; i++)
		write_variable(writer, &space->variables[i]);
	for (size_t i = 0; i < space->constraint_count; i++) {
		const char *const cells[] = { space->constraints[i], role_words[ROLE_CONSTRAINT], "", "", "", "" };

		writer_row(writer, cells, FIELD_COUNT);
	}
	if (!writer_close(writer, true, &never))
		buffer_clear(text);
}
