/* The error map, with the tests on it. */
#include "model/insight.h"
#include "view/picture.h"
#include "view/plane.h"

enum {
	SETTINGS_AVERAGED = 12 /* of the inputs that are on neither axis */
};

static const double MARKED_SIZE = 2;	   /* with no tolerance, errors of this many times the mean are the misses */
static const double DEEPEST_CHANCE = 0.25; /* the colours reach at least this, so that rare misses look pale */

/* Where the misses are may have little to do with what the output depends on, so the map picks axes of its own. */
static struct plane choose_plane(const struct view *view, const struct model *map, struct canvas *canvas)
{
	const struct space *space = view->exhibit->tested.trials->space;
	const double *importance = space->input_count > 2 ? model_importance(map, space->input_count, canvas->arena)
							  : ARENA_NEW(canvas->arena, double, space->input_count);
	size_t x = view->request.x ? space_find(space, view->request.x) : NOT_FOUND;
	size_t y = view->request.y && space->input_count > 1 ? space_find(space, view->request.y) : NOT_FOUND;

	x = x < space->input_count ? x : most_important(importance, space->input_count, y);
	y = y < space->input_count ? y : most_important(importance, space->input_count, x);
	return plane_create(canvas, space, x, y);
}

/* The marks are of all tests, so the map is the mean over their other inputs, not a slice. */
static double *average_map(const struct plane *plane, const struct model *map, const struct trials *tests,
			   struct arena *arena)
{
	const size_t cells = plane->columns * plane->rows, output = tests->space->input_count;
	const size_t settings = output > 2 ? size_min(tests->rows, SETTINGS_AVERAGED) : 1;
	double *means = ARENA_NEW(arena, double, cells);

	for (size_t i = 0; i < settings; i++) {
		const struct arena_mark mark = arena_mark(arena);
		const double *held = &tests->values[i * tests->rows / settings * tests->space->count];
		const struct forecast forecast =
			model_predict(map, output, plane_points(plane, held, arena), cells, arena);

		for (size_t cell = 0; cell < cells; cell++)
			means[cell] += (forecast.chance ? forecast.chance[2 * cell + 1] : forecast.value[cell]) /
				       (double)settings;
		arena_rewind(arena, mark);
	}
	return means;
}

static double outcome_of(const struct trials *tests, size_t row)
{
	return tests->values[row * tests->space->count + tests->space->input_count];
}

static void mark_tests(const struct plane *plane, const struct trials *tests, double limit, bool missed,
		       struct canvas *canvas)
{
	struct random shake = random_stream(0, missed);

	for (size_t row = 0; row < tests->rows; row += plane_stride(tests))
		if ((outcome_of(tests, row) > limit) == missed)
			plane_mark(plane, &tests->values[row * tests->space->count], outcome_of(tests, row), &shake,
				   canvas);
}

static void draw_misses(const struct view *view, struct canvas *canvas)
{
	const struct trials *tests = view->exhibit->tested.trials;
	const bool is_rate = tests->space->variables[tests->space->input_count].type == TYPE_BOOL;
	const bool is_text = canvas->medium == MEDIUM_TEXT;
	struct model *map = exhibit_error_map(view->exhibit);
	const struct plane plane = choose_plane(view, map, canvas);
	struct shading shading = { .values = average_map(&plane, map, tests, canvas->arena),
				   .label = is_rate ? "chance of a miss" : "size of the error",
				   .range = { 0, is_rate ? DEEPEST_CHANCE : 0 } };
	double limit = 0;

	model_free(map);
	for (size_t row = 0; row < tests->rows; row++) {
		limit += is_rate ? 0 : MARKED_SIZE * outcome_of(tests, row) / (double)tests->rows;
		range_include(&shading.range, plane.y == NOT_FOUND ? outcome_of(tests, row) : 0);
	}
	panel_start(canvas, "Where it misses",
		    arena_format(canvas->arena, "%zu tests%s", tests->rows,
				 tests->space->input_count > 2 ? "; the map is a mean over the other inputs" : ""));
	buffer_add_text(canvas->script, "set palette defined (0 '#fffdf5', 1 '#fdd49e', 2 '#fc8d59')\n");
	plane_shade(&plane, shading, canvas);
	if (!is_text)
		mark_tests(&plane, tests, limit, false, canvas);
	panel_layer(canvas, "with points pt 7 ps 0.45 lc " GREY, is_rate ? "hit" : "test");
	mark_tests(&plane, tests, limit, true, canvas);
	panel_layer(canvas, is_text ? "with points pt 'X'" : "with points pt 2 ps 0.9 lw 2 lc '#7f0000'",
		    is_rate ? "miss" : "over twice the mean error");
	panel_finish(canvas);
}

static const char *lacks_tests(const struct view *view)
{
	return view->exhibit->tested.trials ? NULL : "it has no scored tests; give hone loop --tests N or --test FILE";
}

const struct picture misses_picture = { "misses", lacks_tests, draw_misses };
