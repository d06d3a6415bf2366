/* A gnuplot script in the making: panels, each with axes and layers of data. */
#pragma once

#include "space/space.h"

enum medium {
	MEDIUM_TEXT,
	MEDIUM_PNG,
	MEDIUM_SVG
};

#define BLUE "'#1f6fb2'"
#define RED "'#d62728'"
#define GREY "'#888888'"

enum {
	DISTINCT_COLOURS = 8
};

/* As RRGGBB: Okabe and Ito's, which the colour-blind can tell apart. */
extern const char *const distinct_colours[DISTINCT_COLOURS];

struct canvas {
	struct arena *arena;
	struct buffer *script;
	enum medium medium;
	size_t panels, columns, drawn;
	struct buffer rows, layers; /* not yet in the script */
	size_t blocks, keys;
	const char *colour_label; /* NULL for a panel with no colour scale */
	size_t colour_letters;	  /* of its longest tic */
};

/* The names of the media, in the form of cli_choices. */
const char *medium_name(size_t index, const char **summary);

struct canvas canvas_start(struct arena *arena, struct buffer *script, enum medium medium, size_t panels);
void canvas_finish(struct canvas *canvas);

/* Any text as a gnuplot string that is only ever shown. One that is too long for a panel is cut. */
const char *canvas_quote(const struct canvas *canvas, const char *text);

/* The note, which may be "", goes below the title. */
void panel_start(struct canvas *canvas, const char *title, const char *note);
void panel_finish(struct canvas *canvas);

/* Adds a row to the next layer, unless a number in it is not finite. */
void panel_row(struct canvas *canvas, const double *numbers, size_t count);
#define PANEL_ROW(canvas, ...)                                                                                         \
	panel_row(canvas, (const double[]){ __VA_ARGS__ }, sizeof((const double[]){ __VA_ARGS__ }) / sizeof(double))

/* Draws the rows so far, if there are any, in a gnuplot style. `key` may be NULL. */
void panel_layer(struct canvas *canvas, const char *style, const char *key);
