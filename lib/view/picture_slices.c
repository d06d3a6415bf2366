/* Slices through the model: what it predicts, its doubt, and the noise, cost and chance of failure of a trial. */
#include "space/constraints.h"
#include "view/picture.h"
#include "view/plane.h"

#include <math.h>

static const double FLAT_SHARE = 1e-3; /* a slice that varies by less is labelled with its one value */

struct slice {
	const struct view *view;
	struct canvas *canvas;
	struct plane plane;
	size_t cells;
	const double *points;
};

static const char *held_words(const struct view *view, struct arena *arena)
{
	const struct space *space = view->exhibit->space;
	const char *words = "";

	for (size_t i = 0; i < space->input_count; i++) {
		const struct variable *input = &space->variables[i];
		char text[NUMBER_TEXT_SIZE];

		if (i != view->x && i != view->y)
			words = arena_format(arena, "%.400s%s%s = %s", words, *words ? ", " : "at ", input->name,
					     variable_value_count(input) ? variable_format(input, view->held[i], text)
									 : arena_format(arena, "%.10g", view->held[i]));
	}
	return words;
}

static struct slice slice_start(const struct view *view, struct canvas *canvas, const char *title, const char *name)
{
	const struct plane plane = plane_create(canvas, view->exhibit->space, view->x, view->y);

	panel_start(canvas, arena_format(canvas->arena, "%s%s", title, name), held_words(view, canvas->arena));
	return (struct slice){ view, canvas, plane, plane.columns * plane.rows,
			       plane_points(&plane, view->held, canvas->arena) };
}

static struct forecast slice_predict(const struct slice *slice, size_t variable)
{
	return model_predict(slice->view->exhibit->model, variable, slice->points, slice->cells, slice->canvas->arena);
}

/* What the constraints rule out stays blank. */
static void slice_shade(const struct slice *slice, struct shading shading)
{
	const struct space *space = slice->plane.space;
	struct constraints *constraints = constraints_create(space);
	double *values = arena_doubles(slice->canvas->arena, slice->cells);

	for (size_t i = 0; i < slice->cells; i++)
		values[i] = constraints_allow(constraints, &slice->points[i * space->input_count]) ? shading.values[i]
												   : NAN;
	constraints_free(constraints);
	shading.values = values;
	plane_shade(&slice->plane, shading, slice->canvas);
}

static void draw_plain(const struct slice *slice, const double *values, const char *label, struct range range)
{
	struct range seen = RANGE_EMPTY;

	for (size_t i = 0; i < slice->cells; i++)
		range_include(&seen, values[i]);
	if (seen.low <= seen.high && seen.high - seen.low <= FLAT_SHARE * seen.high)
		buffer_format(slice->canvas->script,
			      "set label '%.3g throughout' at graph 0.5,0.5 center front textcolor '%s'\n", seen.low,
			      seen.low > range.high / 2 || slice->plane.y == NOT_FOUND ? "black" : "white");
	slice_shade(slice, (struct shading){ .values = values, .label = label, .range = range });
	panel_finish(slice->canvas);
}

/* Only where there is no other input do the trials lie on the curve. */
static size_t rows_on_curve(const struct trials *trials)
{
	return trials->space->input_count == 1 ? trials->rows : 0;
}

static struct range range_of_results(const struct view *view, struct range range)
{
	const struct trials *trials = view->exhibit->trials;

	for (size_t row = 0; row < rows_on_curve(trials); row++)
		range_include(&range, trials->values[row * trials->space->count + view->output]);
	return range;
}

static void mark_results(const struct slice *slice)
{
	const struct trials *trials = slice->view->exhibit->trials;
	struct random shake = random_stream(0, 0);

	for (size_t row = 0; row < rows_on_curve(trials); row += plane_stride(trials)) {
		const double *values = &trials->values[row * trials->space->count];

		plane_mark(&slice->plane, values, values[slice->view->output], &shake, slice->canvas);
	}
	panel_layer(slice->canvas,
		    slice->canvas->medium == MEDIUM_TEXT ? "with points pt 'o'"
							 : "with points pt 6 ps 0.7 lc '#000000'",
		    "trials");
}

static void draw_surface(const struct view *view, struct canvas *canvas)
{
	const struct variable *output = &model_space(view->exhibit->model)->variables[view->output];
	const struct slice slice = slice_start(view, canvas, "Prediction: ", output->name);
	const struct forecast forecast = slice_predict(&slice, view->output);
	struct shading shading = { forecast.value, forecast.doubt, output->name, RANGE_EMPTY, NULL };

	if (output->type == TYPE_BOOL) {
		for (size_t i = 0; i < slice.cells; i++)
			forecast.value[i] = forecast.chance[2 * i + 1];
		shading = (struct shading){ forecast.value, NULL, "chance", { 0, 1 }, NULL };
	}
	if (output->type == TYPE_CHOICE && output->level_count)
		shading = (struct shading){ forecast.value, NULL, output->name, RANGE_EMPTY, output };
	shading.range = range_of_results(view, shading.range);
	slice_shade(&slice, shading);
	if (!shading.classes)
		mark_results(&slice);
	panel_finish(canvas);
}

static void draw_doubt(const struct view *view, struct canvas *canvas)
{
	const struct slice slice = slice_start(view, canvas, "The model's doubt: ", view->output_name);

	draw_plain(&slice, slice_predict(&slice, view->output).doubt, "standard deviation", (struct range){ 0, 0 });
}

static void draw_noise(const struct view *view, struct canvas *canvas)
{
	const struct slice slice = slice_start(view, canvas, "One trial's noise: ", view->output_name);

	draw_plain(&slice, slice_predict(&slice, view->output).noise, "standard deviation", (struct range){ 0, 0 });
}

static void draw_cost(const struct view *view, struct canvas *canvas)
{
	const struct view cost = view_of_cost(view);
	const struct slice slice = slice_start(&cost, canvas, "Cost of a trial", "");

	draw_plain(&slice, slice_predict(&slice, cost.output).value, cost.output_name, (struct range){ 0, 0 });
}

static void draw_failure(const struct view *view, struct canvas *canvas)
{
	const struct slice slice = slice_start(view, canvas, "Chance that a trial fails", "");

	draw_plain(&slice, model_predict_failure(view->exhibit->model, slice.points, slice.cells, canvas->arena),
		   "chance", (struct range){ 0, 1 });
}

static const char *lacks_noise(const struct view *view)
{
	if (view_lacks_model(view))
		return view_lacks_model(view);
	return view->exhibit->space->variables[view->output].type >= TYPE_BOOL ? "only a number has noise" : NULL;
}

static const char *lacks_cost(const struct view *view)
{
	if (view_lacks_model(view))
		return view_lacks_model(view);
	return view->exhibit->space->cost == NOT_FOUND ? "the space has no cost" : NULL;
}

static const char *lacks_failures(const struct view *view)
{
	if (view_lacks_model(view))
		return view_lacks_model(view);
	return model_has_failures(view->exhibit->model) ? NULL : "no trial has failed";
}

const struct picture surface_picture = { "surface", view_lacks_model, draw_surface };
const struct picture doubt_picture = { "doubt", view_lacks_model, draw_doubt };
const struct picture noise_picture = { "noise", lacks_noise, draw_noise };
const struct picture cost_picture = { "cost", lacks_cost, draw_cost };
const struct picture failure_picture = { "failure", lacks_failures, draw_failure };
