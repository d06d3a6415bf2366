/* A quantity over one or two inputs, as a curve or a map, and trials as marks on it. */
#pragma once

#include "space/trials.h"
#include "view/scale.h"

struct plane {
	const struct space *space;
	size_t x, y; /* y is NOT_FOUND for a curve */
	size_t columns, rows;
};

struct plane plane_create(const struct canvas *canvas, const struct space *space, size_t x, size_t y);

/* A point for each cell, row by row, with the other inputs as in `held`. */
double *plane_points(const struct plane *plane, const double *held, struct arena *arena);

struct shading {
	const double *values; /* by cell; NAN leaves one blank */
	const double *doubts; /* may be NULL; a curve has them as a band */
	const char *label;
	struct range range;		/* which is widened to hold the values */
	const struct variable *classes; /* NULL unless the values are its levels */
};

/* Sets the axes too. */
void plane_shade(const struct plane *plane, struct shading shading, struct canvas *canvas);

/* Adds a row for a trial: its place, and then the value, which on a curve is its height too. */
void plane_mark(const struct plane *plane, const double *point, double value, struct random *shake,
		struct canvas *canvas);

/* Every so many rows are marked, so that the marks stay apart and the file small. */
size_t plane_stride(const struct trials *trials);
