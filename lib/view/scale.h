/* A variable along an axis. Its place there grows evenly with its position, whatever its type. */
#pragma once

#include "base/random.h"
#include "view/canvas.h"

struct range {
	double low, high;
};

#define RANGE_EMPTY ((struct range){ INFINITY, -INFINITY })

/* Ignores a value that is not finite. */
void range_include(struct range *range, double value);

/* Wider by this share at each end, and never without width. */
struct range range_padded(struct range range, double share);

/* The place of a position from 0 to 1. */
double scale_at(const struct variable *variable, double position);

/* The place of a value. Discrete values are shaken a little, so that points do not hide each other. */
double scale_place(const struct variable *variable, double value, struct random *shake);

/* A number to four digits, with an exponent only if it is very large or small. */
const char *scale_words(struct arena *arena, double value);

/* `axis` is "x", "y" or "cb". */
void scale_set(struct canvas *canvas, const char *axis, const struct variable *variable);
void scale_set_plain(struct canvas *canvas, const char *axis, const char *label, struct range range);

/* For places that are the log10 of the values. */
void scale_set_log(struct canvas *canvas, const char *axis, const char *label, struct range places);
