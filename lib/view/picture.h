/* The pictures that can be drawn of a run. Each is one panel. */
#pragma once

#include "view/canvas.h"
#include "view/exhibit.h"

/* What the user has asked for; any of it may be NULL. */
struct view_request {
	const char *output, *x, *y;
	const char *const *held; /* NAME=VALUE */
	size_t held_count;
};

/* What a picture is of. */
struct view {
	const struct exhibit *exhibit;
	struct view_request request;
	const char *output_name;
	size_t output; /* this and the rest only if the exhibit has a space */
	size_t x, y;   /* the inputs along the axes; y is NOT_FOUND if there is only one */
	double *held;  /* a point that gives the other inputs */
};

struct picture {
	const char *name;
	const char *(*obstacle)(const struct view *view); /* why it cannot be drawn, or NULL */
	void (*draw)(const struct view *view, struct canvas *canvas);
};

extern const struct picture error_picture, error_by_cost_picture, points_picture, fit_picture, surface_picture,
	doubt_picture, noise_picture, cost_picture, failure_picture, misses_picture;

/* By default: the first output, over the two inputs that matter most to it, with the rest amid the trials. */
MUST_USE bool view_choose(struct view *view, const struct exhibit *exhibit, const struct view_request *request,
			  struct error *error);

/* The same view, but over the inputs that matter most to the cost. */
struct view view_of_cost(const struct view *view);

/* The input with the largest importance but for one, or NOT_FOUND. */
size_t most_important(const double *importance, size_t count, size_t except);

/* Obstacles that several pictures share. */
const char *view_lacks_trials(const struct view *view);
const char *view_lacks_model(const struct view *view);

/* A script for one sheet of the pictures named or, if there are none, of those that can be drawn. */
MUST_USE bool sheet_of_pictures(const struct view *view, const char *const *names, size_t count, enum medium medium,
				struct buffer *script, struct error *error);
