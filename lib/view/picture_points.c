/* Where the trials were made, and in what order. */
#include "view/picture.h"
#include "view/plane.h"

static void mark_trials(const struct plane *plane, const struct trials *trials, bool failed, struct canvas *canvas)
{
	struct random shake = random_stream(0, failed);

	for (size_t row = 0; row < trials->rows; row += plane_stride(trials))
		if (trials->failed[row] == failed)
			plane_mark(plane, &trials->values[row * trials->space->count], (double)(row + 1), &shake,
				   canvas);
}

static void draw_points(const struct view *view, struct canvas *canvas)
{
	const struct trials *trials = view->exhibit->trials;
	const struct plane plane = plane_create(canvas, trials->space, view->x, view->y);
	const struct range order = { 0, (double)size_max(trials->rows, 5) };
	const bool is_text = canvas->medium == MEDIUM_TEXT;

	panel_start(canvas, "Points tried",
		    plane_stride(trials) > 1
			    ? arena_format(canvas->arena, "1 in %zu of %zu trials", plane_stride(trials), trials->rows)
			    : arena_format(canvas->arena, "%zu trials", trials->rows));
	scale_set(canvas, "x", &trials->space->variables[view->x]);
	if (view->y == NOT_FOUND)
		scale_set_plain(canvas, "y", "trial", order);
	else
		scale_set(canvas, "y", &trials->space->variables[view->y]);
	mark_trials(&plane, trials, false, canvas);
	if (canvas->rows.length)
		scale_set_plain(canvas, "cb", "trial", order);
	panel_layer(canvas, is_text ? "with points pt 'o'" : "with points pt 7 ps 0.8 lc palette", NULL);
	mark_trials(&plane, trials, true, canvas);
	panel_layer(canvas, is_text ? "with points pt 'X'" : "with points pt 2 lw 2 lc " RED, "failed");
	panel_finish(canvas);
}

const struct picture points_picture = { "points", view_lacks_trials, draw_points };
