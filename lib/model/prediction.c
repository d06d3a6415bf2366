#include "model/prediction.h"

#include <math.h>

static bool reports_reach(const struct wish *wish)
{
	return wish && wish->goal.aim == AIM_TARGET;
}

static size_t add_output_names(struct arena *arena, const struct variable *output, const char **names)
{
	size_t count = 0;

	names[count++] = arena_format(arena, "%s_pred", output->name);
	if (output->type == TYPE_BOOL)
		names[count++] = arena_format(arena, "%s_prob", output->name);
	for (size_t level = 0; output->type == TYPE_CHOICE && level < output->level_count; level++)
		names[count++] = arena_format(arena, "%s_prob_%s", output->name, output->levels[level]);
	names[count++] = arena_format(arena, "%s_sd", output->name);
	names[count++] = arena_format(arena, "%s_noise", output->name);
	return count;
}

size_t prediction_names(struct arena *arena, const struct model *model, const struct wish *wish, const char ***found)
{
	const struct space *space = model_space(model);
	size_t room = 2, count = 0;

	for (size_t v = 0; v < space->count; v++)
		room += 3 + model_level_count(&space->variables[v]);

	const char **names = *found = ARENA_NEW(arena, const char *, room);

	for (size_t v = 0; v < space->count; v++) {
		const struct variable *variable = &space->variables[v];

		if (variable->role == ROLE_ACTION && wish)
			names[count++] = variable->name;
		else if (variable->role == ROLE_OUTPUT)
			count += add_output_names(arena, variable, names + count);
		else if (variable->role == ROLE_COST)
			names[count++] = arena_format(arena, "%s_pred", variable->name);
	}
	if (model_has_failures(model))
		names[count++] = "trial_failure";
	if (reports_reach(wish))
		names[count++] = arena_format(arena, "%s_reachable", space->variables[wish->goal.variable].name);
	return count;
}

void prediction_make(struct arena *arena, struct prediction *prediction, size_t count)
{
	const struct space *space = model_space(prediction->model);

	prediction->forecasts = ARENA_NEW(arena, struct forecast, space->count);
	for (size_t v = space->input_count; v < space->count; v++)
		if (v != space->weight)
			prediction->forecasts[v] =
				model_predict(prediction->model, v, prediction->points, count, arena);
	if (model_has_failures(prediction->model))
		prediction->failure = model_predict_failure(prediction->model, prediction->points, count, arena);
}

struct line {
	const char **cells;
	char (*texts)[NUMBER_TEXT_SIZE];
};

static void add_number(struct line *line, double value)
{
	number_format(value, *line->texts);
	*line->cells++ = *line->texts++;
}

static void add_value(struct line *line, const struct variable *variable, double value)
{
	if (isnan(value) || (variable->role == ROLE_OUTPUT && !model_level_count(variable)))
		add_number(line, value);
	else
		*line->cells++ = variable_format(variable, value, *line->texts++);
}

static void add_output(struct line *line, const struct variable *output, struct forecast forecast, size_t point)
{
	const size_t levels = model_level_count(output);

	add_value(line, output, forecast.value[point]);
	for (size_t level = output->type == TYPE_BOOL; level < levels; level++)
		add_number(line, forecast.chance[point * levels + level]);
	add_number(line, forecast.doubt[point]);
	/* Even noise is a third of the digits to be found. */
	if (point && forecast.noise[point] == forecast.noise[point - 1])
		*line->cells++ = *line->texts++;
	else
		add_number(line, forecast.noise[point]);
}

void prediction_cells(const struct prediction *prediction, size_t point, const char **cells,
		      char (*texts)[NUMBER_TEXT_SIZE])
{
	const struct space *space = model_space(prediction->model);
	struct line line = { cells, texts };

	for (size_t v = 0; v < space->count; v++) {
		const struct variable *variable = &space->variables[v];

		if (variable->role == ROLE_ACTION && prediction->wish)
			add_value(&line, variable, prediction->points[point * space->input_count + v]);
		else if (variable->role == ROLE_OUTPUT)
			add_output(&line, variable, prediction->forecasts[v], point);
		else if (variable->role == ROLE_COST)
			add_number(&line, prediction->forecasts[v].value[point]);
	}
	if (prediction->failure)
		add_number(&line, prediction->failure[point]);
	if (reports_reach(prediction->wish))
		add_number(&line, prediction->outcomes[point] == OUTCOME_REACHED);
}
