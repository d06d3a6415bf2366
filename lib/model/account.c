#include "model/account.h"

#include "model/insight.h"

#include <math.h>

static const char *finish(struct arena *arena, struct buffer *text)
{
	const char *copy = arena_text(arena, text->bytes);

	buffer_release(text);
	return copy;
}

static void add_names(struct buffer *text, const struct space *space, size_t first, size_t end)
{
	for (size_t v = first; v < end; v++) {
		buffer_add_text(text, v > first ? ", " : "");
		buffer_add_text(text, space->variables[v].name);
	}
}

static size_t count_blanks(const struct trials *trials, size_t variable)
{
	size_t blanks = 0;

	for (size_t i = 0; i < trials->rows; i++)
		blanks += !trials->failed[i] && isnan(trials->values[i * trials->space->count + variable]);
	return blanks;
}

const char *account_of_training(struct arena *arena, const struct model *model, const struct trials *trials)
{
	const struct space *space = trials->space;
	const size_t outputs_end = space->input_count + space->output_count;
	struct buffer text = { 0 };
	size_t failed = 0;

	buffer_add_text(&text, "learned ");
	add_names(&text, space, space->input_count, outputs_end);
	buffer_add_text(&text, " from ");
	add_names(&text, space, 0, space->input_count);
	buffer_format(&text, " on %zu row%s", model_rows(model), model_rows(model) == 1 ? "" : "s");
	for (size_t i = 0; i < trials->rows; i++)
		failed += trials->failed[i];
	if (failed)
		buffer_format(&text, ", of which %zu failed", failed);
	for (size_t v = space->input_count; v < outputs_end; v++) {
		const size_t blanks = count_blanks(trials, v), wild = model_wild_rows(model, v);

		if (blanks)
			buffer_format(&text, "; %s is missing in %zu", space->variables[v].name, blanks);
		if (wild)
			buffer_format(&text, "; %s is wild in %zu, set aside until a trial nearby agrees",
				      space->variables[v].name, wild);
	}
	if (trials->skipped)
		buffer_format(&text, "; left out %zu more with a missing input", trials->skipped);
	return finish(arena, &text);
}

static void add_output(struct buffer *text, struct arena *arena, const struct model *model, size_t variable)
{
	const struct space *space = model_space(model);
	struct member_share *members;
	const size_t count = model_members(model, variable, &members, arena);
	double *importance = model_importance(model, variable, arena);

	buffer_format(text, "\n%s\n  members, by weight%s", space->variables[variable].name,
		      count ? "" : ": none, as there are too few rows or they all agree");
	for (size_t m = 0; m < count; m++)
		buffer_format(text, "\n    %3.0f%%  %s (held-out error %.3g)", 100 * members[m].weight, members[m].name,
			      members[m].error);
	buffer_add_text(text, count ? "\n  inputs, by effect" : "");
	for (size_t listed = 0; count && listed < space->input_count; listed++) {
		size_t most = 0;

		for (size_t v = 0; v < space->input_count; v++)
			most = importance[v] > importance[most] ? v : most;
		buffer_format(text, "\n    %3.0f%%  %s", 100 * importance[most], space->variables[most].name);
		importance[most] = -1;
	}
}

const char *account_of_model(struct arena *arena, const struct model *model)
{
	const struct space *space = model_space(model);
	struct buffer text = { 0 };

	buffer_add_text(&text, "the model, output by output");
	for (size_t v = space->input_count; v < space->input_count + space->output_count; v++)
		add_output(&text, arena, model, v);
	return finish(arena, &text);
}
