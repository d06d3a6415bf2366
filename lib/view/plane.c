#include "view/plane.h"

#include "math/normal.h"

#include <math.h>
#include <string.h>

enum {
	MAP_CELLS = 64, /* along each side */
	CURVE_CELLS = 240,
	TEXT_COLUMNS = 80,
	TEXT_ROWS = 20,
	MOST_MARKS = 1500,
};

/* A whole number of cells for each value, so that their edges fall between values. */
static size_t cells_along(const struct variable *variable, size_t wanted)
{
	const size_t values = variable_value_count(variable);

	return values && values <= wanted ? (wanted + values - 1) / values * values : wanted;
}

struct plane plane_create(const struct canvas *canvas, const struct space *space, size_t x, size_t y)
{
	const bool is_text = canvas->medium == MEDIUM_TEXT;

	if (y == NOT_FOUND)
		return (struct plane){ space, x, y, cells_along(&space->variables[x], CURVE_CELLS), 1 };
	return (struct plane){ space, x, y, cells_along(&space->variables[x], is_text ? TEXT_COLUMNS : MAP_CELLS),
			       cells_along(&space->variables[y], is_text ? TEXT_ROWS : MAP_CELLS) };
}

static double position_across(const struct plane *plane, size_t cell)
{
	return ((double)(cell % plane->columns) + 0.5) / (double)plane->columns;
}

static double position_up(const struct plane *plane, size_t cell)
{
	const size_t row = cell / plane->columns;

	return ((double)row + 0.5) / (double)plane->rows;
}

static double place_across(const struct plane *plane, size_t cell)
{
	return scale_at(&plane->space->variables[plane->x], position_across(plane, cell));
}

static double place_up(const struct plane *plane, size_t cell)
{
	return scale_at(&plane->space->variables[plane->y], position_up(plane, cell));
}

double *plane_points(const struct plane *plane, const double *held, struct arena *arena)
{
	const size_t width = plane->space->input_count, cells = plane->columns * plane->rows;
	double *points = arena_doubles(arena, cells * width);

	for (size_t cell = 0; cell < cells; cell++) {
		double *point = memcpy(&points[cell * width], held, width * sizeof(*held));

		point[plane->x] = variable_at(&plane->space->variables[plane->x], position_across(plane, cell));
		if (plane->y != NOT_FOUND)
			point[plane->y] = variable_at(&plane->space->variables[plane->y], position_up(plane, cell));
	}
	return points;
}

static void shade_curve(const struct plane *plane, const struct shading *shading, struct canvas *canvas)
{
	const double *values = shading->values, *doubts = shading->doubts;

	for (size_t i = 0; doubts && canvas->medium != MEDIUM_TEXT && i < plane->columns; i++)
		PANEL_ROW(canvas, place_across(plane, i), values[i] - NORMAL_95 * doubts[i],
			  values[i] + NORMAL_95 * doubts[i]);
	panel_layer(canvas, "with filledcurves fs transparent solid 0.18 noborder lc " BLUE, "95% interval");
	for (size_t i = 0; i < plane->columns; i++)
		PANEL_ROW(canvas, place_across(plane, i), values[i]);
	panel_layer(canvas, canvas->medium == MEDIUM_TEXT ? "with lines lt 0" : "with lines lw 2 lc " BLUE, NULL);
}

/* A character for each band of values, or for each class. */
static void shade_text(const struct plane *plane, const struct shading *shading, struct canvas *canvas)
{
	static const char shades[] = ".:+%#=~&";
	const size_t bands = shading->classes ? size_min(shading->classes->level_count, strlen(shades)) : 5;
	const double low = shading->range.low, step = (shading->range.high - low) / (double)bands;

	for (size_t band = 0; band < bands; band++) {
		for (size_t cell = 0; cell < plane->columns * plane->rows; cell++) {
			const double value = shading->values[cell];

			if (clamp(shading->classes ? value : floor((value - low) / step), 0, (double)(bands - 1)) ==
			    (double)band)
				PANEL_ROW(canvas, place_across(plane, cell), place_up(plane, cell));
		}
		panel_layer(canvas, arena_format(canvas->arena, "with points pt '%c'", shades[band]),
			    shading->classes ? shading->classes->levels[band]
					     : arena_format(canvas->arena, "%.3g to %.3g", low + step * (double)band,
							    low + step * (double)(band + 1)));
	}
}

/* As steps, since gnuplot's `maxcolors` gives the colour bar bands that no class has. */
static void set_class_colours(size_t count, struct canvas *canvas)
{
	for (size_t i = 0; i < count; i++)
		buffer_format(canvas->script, "%s%zu '#%s', %zu '#%s'", i ? ", " : "set palette defined (", i,
			      distinct_colours[i], i + 1, distinct_colours[i]);
	buffer_add_text(canvas->script, ")\n");
}

static void shade_image(const struct plane *plane, const struct shading *shading, struct canvas *canvas)
{
	/* An image needs every cell, and leaves those blank that are NaN. */
	for (size_t cell = 0; cell < plane->columns * plane->rows; cell++)
		buffer_format(&canvas->rows, "%.17g %.17g %.12g\n", place_across(plane, cell), place_up(plane, cell),
			      isfinite(shading->values[cell]) ? shading->values[cell] : NAN);
	buffer_add_text(canvas->script, "unset grid\n");
	if (shading->classes && shading->classes->level_count <= DISTINCT_COLOURS)
		set_class_colours(shading->classes->level_count, canvas);
	panel_layer(canvas, "using 1:2:($3) with image", NULL);
}

void plane_shade(const struct plane *plane, struct shading shading, struct canvas *canvas)
{
	const bool is_curve = plane->y == NOT_FOUND;
	const char *axis = is_curve ? "y" : "cb";

	for (size_t cell = 0; cell < plane->columns * plane->rows; cell++)
		range_include(&shading.range, shading.values[cell]);
	shading.range = range_padded(shading.range, is_curve ? 0.06 : 0);
	scale_set(canvas, "x", &plane->space->variables[plane->x]);
	if (shading.classes)
		scale_set(canvas, axis, shading.classes);
	else
		scale_set_plain(canvas, axis, shading.label, shading.range);
	if (is_curve) {
		shade_curve(plane, &shading, canvas);
		return;
	}
	scale_set(canvas, "y", &plane->space->variables[plane->y]);
	(canvas->medium == MEDIUM_TEXT ? shade_text : shade_image)(plane, &shading, canvas);
}

void plane_mark(const struct plane *plane, const double *point, double value, struct random *shake,
		struct canvas *canvas)
{
	const struct variable *variables = plane->space->variables;
	const double across = scale_place(&variables[plane->x], point[plane->x], shake);
	const double up = plane->y == NOT_FOUND ? value : scale_place(&variables[plane->y], point[plane->y], shake);

	PANEL_ROW(canvas, across, up, value);
}

size_t plane_stride(const struct trials *trials)
{
	return trials->rows / (MOST_MARKS + 1) + 1;
}
