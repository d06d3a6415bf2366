/* Which output a picture shows, over which inputs, and where it holds the others. */
#include "model/insight.h"
#include "space/binding.h"
#include "view/picture.h"
#include "view/series.h"

#include <math.h>
#include <string.h>

/* In place of an importance: a constant input is the last choice for an axis, and one that is held is none. */
static const double CONSTANT = -1, HELD = -2;

const char *view_lacks_trials(const struct view *view)
{
	if (!view->exhibit->trials)
		return "it holds only curves; give the --dir of a loop";
	return view->exhibit->trials->rows ? NULL : "it has no trials yet";
}

const char *view_lacks_model(const struct view *view)
{
	if (view_lacks_trials(view))
		return view_lacks_trials(view);
	return view->exhibit->model ? NULL : view->exhibit->model_error.message;
}

/* Leaves *found alone if there is no name. */
static bool find_among(const struct exhibit *exhibit, const char *name, size_t first, size_t count, size_t *found,
		       struct error *error)
{
	const char *names = "";

	if (!name)
		return true;
	*found = space_find(exhibit->space, name);
	if (*found >= first && *found - first < count)
		return true;
	for (size_t i = first; i < first + count; i++)
		names = arena_format(exhibit->arena, "%.400s%s%s", names, i > first ? ", " : "",
				     exhibit->space->variables[i].name);
	return FAIL(error, "%s has no %s '%s', but %s", exhibit->folder, first ? "output" : "input", name, names);
}

/* To about a hundredth of the input's range, so that it is short to read. */
static double rounded(const struct variable *input, double value)
{
	const double size = input->type == TYPE_LOG ? fmin(value, input->max - input->min) : input->max - input->min;
	const double step = pow(10, floor(log10(size)) - 1);

	return variable_value_count(input) ? value : clamp(round(value / step) * step + 0, input->min, input->max);
}

/* The commonest level, or else the mean position. */
static double typical_value(const struct trials *trials, size_t input)
{
	const struct variable *variable = &trials->space->variables[input];
	size_t counts[SPACE_MAX_LEVELS] = { 0 }, commonest = 0;
	double sum = 0;

	for (size_t row = 0; row < trials->rows; row++) {
		const double value = trials->values[row * trials->space->count + input];

		sum += variable_position(variable, value);
		if (variable->level_count && ++counts[(size_t)value] > counts[commonest])
			commonest = (size_t)value;
	}
	if (variable->level_count)
		return (double)commonest;
	return rounded(variable, variable_at(variable, trials->rows ? sum / (double)trials->rows : 0.5));
}

/* Sets an input from NAME=VALUE, and keeps it off the axes. */
static bool hold(struct view *view, const char *setting, double *importance, struct error *error)
{
	const struct exhibit *exhibit = view->exhibit;
	const char *name = arena_format(exhibit->arena, "%.*s", (int)strcspn(setting, "="), setting);
	const char *cell = setting + strlen(name) + (setting[strlen(name)] == '=');
	const struct header header = { .source = "--at", .count = 1, .names = &name };
	const struct row row = { &header, header.source, 1, &cell };
	size_t input = 0;

	if (!find_among(exhibit, name, 0, exhibit->space->input_count, &input, error) ||
	    !binding_read_one(binding_create(exhibit->arena, exhibit->space, &header, NEED_NOTHING, error), &row, input,
			      &view->held[input], error))
		return false;
	importance[input] = HELD;
	return !isnan(view->held[input]) || FAIL(error, "--at takes NAME=VALUE, not '%s'", setting);
}

size_t most_important(const double *importance, size_t count, size_t except)
{
	size_t best = NOT_FOUND;

	for (size_t i = 0; i < count; i++)
		if (i != except && importance[i] > HELD && (best == NOT_FOUND || importance[i] > importance[best]))
			best = i;
	return best;
}

static bool choose_axes(struct view *view, struct error *error)
{
	const struct view_request *request = &view->request;
	const struct exhibit *exhibit = view->exhibit;
	const size_t count = exhibit->space->input_count;
	double *importance = exhibit->model && count > 2
				     ? model_importance(exhibit->model, view->output, exhibit->arena)
				     : ARENA_NEW(exhibit->arena, double, count);

	view->x = view->y = NOT_FOUND;
	view->held = arena_doubles(exhibit->arena, count);
	for (size_t i = 0; i < count; i++) {
		view->held[i] = typical_value(exhibit->trials, i);
		importance[i] =
			variable_value_count(&exhibit->space->variables[i]) == 1 ? CONSTANT : fmax(importance[i], 0);
	}
	for (size_t i = 0; i < request->held_count; i++)
		if (!hold(view, request->held[i], importance, error))
			return false;
	if (!find_among(exhibit, request->x, 0, count, &view->x, error) ||
	    !find_among(exhibit, request->y, 0, count, &view->y, error))
		return false;
	view->x = request->x ? view->x : most_important(importance, count, view->y);
	view->y = request->y ? view->y : most_important(importance, count, view->x);
	return (view->x != NOT_FOUND && view->x != view->y) ||
	       FAIL(error, "no input is left for the x axis; give fewer of --at and --y");
}

bool view_choose(struct view *view, const struct exhibit *exhibit, const struct view_request *request,
		 struct error *error)
{
	const struct space *space = exhibit->space;

	*view = (struct view){ .exhibit = exhibit, .request = *request };
	if (!space) {
		view->output_name = request->output ? request->output : series_first_output(exhibit);
		return true;
	}
	view->output = space->input_count;
	for (size_t i = space->output_count; i--;)
		if (series_measure(exhibit, space->variables[space->input_count + i].name))
			view->output = space->input_count + i;
	if (!find_among(exhibit, request->output, space->input_count, space->output_count, &view->output, error))
		return false;
	view->output_name = space->variables[view->output].name;
	return choose_axes(view, error);
}

struct view view_of_cost(const struct view *view)
{
	struct view turned = *view;
	struct error checked_before;

	turned.output = view->exhibit->space->cost;
	turned.output_name = view->exhibit->space->variables[turned.output].name;
	choose_axes(&turned, &checked_before);
	return turned;
}
