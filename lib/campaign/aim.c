#include "campaign/aim.h"

#include "csv/extension.h"

#include <string.h>

static bool classify(const struct variable *output, const struct aim_words *words, struct aim *aim, struct error *error)
{
	if (output->type == TYPE_BOOL && !aim->value)
		aim->value = words->minimize ? "0" : "1";
	if (output->type == TYPE_BOOL || output->type == TYPE_CHOICE)
		aim->kind = AIM_CLASS;
	else
		aim->kind = words->target ? AIM_TARGET : AIM_EXTREME;
	if (aim->kind != AIM_EXTREME && !aim->value)
		return FAIL(error, "say which %s is wanted, as in --target %s=VALUE", aim->output, aim->output);
	return true;
}

bool aim_parse(const struct campaign *campaign, const struct aim_words *words, struct aim *aim, struct error *error)
{
	const struct space *space = campaign->space;
	const char *text = words->maximize ? words->maximize : words->minimize ? words->minimize : words->target;

	*aim = (struct aim){ .kind = AIM_NONE };
	if (!text)
		return true;

	char *name = arena_text(campaign->arena, text), *equals = words->target ? strchr(name, '=') : NULL;

	if (equals) {
		*equals = '\0';
		aim->value = equals + 1;
	}

	const size_t variable = space_find(space, name);

	if (variable == NOT_FOUND || variable < space->input_count)
		return FAIL(error, "the space has no output '%s' to aim at", name);
	if (space_action_count(space) == 0)
		return FAIL(error, "a policy sets actions, and the space has none; give an input the role action");
	aim->output = space->variables[variable].name;
	return classify(&space->variables[variable], words, aim, error);
}

void aim_write_tests(const struct campaign *campaign, const struct aim *aim, struct writer *writer)
{
	const struct selection tests = { .current[USE_TEST] = true };
	const struct header *header = table_header(campaign->trials);
	const bool has_target = aim->kind == AIM_TARGET;
	const char *name = has_target ? arena_format(campaign->arena, "%s_pred", aim->output) : NULL;
	const size_t column = has_target ? header_find(header, aim->value) : NOT_FOUND;
	const struct extension *extension = extension_create(campaign->arena, header, &name, has_target);

	extension_write_header(extension, writer);
	for (size_t i = 0; i < table_rows(campaign->trials); i++) {
		const struct row trial = table_row(campaign->trials, i);

		if (campaign_selects(campaign, &tests, &trial))
			extension_write_row(extension, writer, &trial,
					    column == NOT_FOUND ? &aim->value : &trial.cells[column]);
	}
}
