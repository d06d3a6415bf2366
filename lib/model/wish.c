#include "model/wish.h"

#include <math.h>
#include <string.h>

static bool parse_value(const struct variable *variable, const char *text, double *value)
{
	if (variable->type == TYPE_BOOL)
		return cell_bool(text, value);
	if (variable->type != TYPE_CHOICE)
		return cell_number(text, value);

	const size_t level = variable_find_level(variable, text);

	*value = (double)level;
	return level != NOT_FOUND;
}

/* A name may itself hold an equals sign, so each is tried in turn. Sets what follows it, or NULL. */
static size_t find_variable(const struct space *space, const char *text, const char **value)
{
	struct arena *scratch = arena_create();
	char *name = arena_text(scratch, text);
	size_t variable = space_find(space, name);

	*value = NULL;
	for (char *equals; variable == NOT_FOUND && (equals = strrchr(name, '='));) {
		*equals = '\0';
		*value = text + (equals - name) + 1;
		variable = space_find(space, name);
	}
	arena_free(scratch);
	return variable;
}

bool wish_parse(const struct space *space, enum aim aim, const char *text, const struct header *header,
		struct wish *wish, struct error *error)
{
	const char *value;
	const size_t found = find_variable(space, text, &value);

	*wish = (struct wish){ { aim, found, 1 }, NOT_FOUND };
	if (!space_action_count(space))
		return FAIL(error,
			    "the model's space has no actions to set; give an input the role 'action' and train again");
	if (found == NOT_FOUND || found < space->input_count || found == space->weight)
		return FAIL(error, "'%s' names no output of the model; its first is '%s'", text,
			    space->variables[space->input_count].name);

	const struct variable *variable = &space->variables[found];

	if (!value && variable->type == TYPE_CHOICE)
		return FAIL(error, "'%s' is a choice, so name the level that you mean, as in '%s=LEVEL'", text, text);
	if (!value)
		return aim != AIM_TARGET || FAIL(error, "a target needs a number or a column, as in '%s=1.5'", text);
	if (aim != AIM_TARGET && !model_level_count(variable))
		return FAIL(error, "'%s' is a number: to come near a value, make it the target", variable->name);
	if (parse_value(variable, value, &wish->goal.value))
		return true;
	wish->column = header ? header_find(header, value) : NOT_FOUND;
	return wish->column != NOT_FOUND ||
	       FAIL(error, "'%s' is neither a value that '%s' can take nor a column", value, variable->name);
}

bool wish_goal(const struct wish *wish, const struct space *space, const struct row *row, struct goal *goal,
	       struct error *error)
{
	const struct variable *variable = &space->variables[wish->goal.variable];

	*goal = wish->goal;
	return wish->column == NOT_FOUND || parse_value(variable, row->cells[wish->column], &goal->value) ||
	       FAIL_CELL(row, wish->column, error, "'%s' is not a value that '%s' can take", row->cells[wish->column],
			 variable->name);
}
