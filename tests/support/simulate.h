/* Trials of a made-up rig. */
#pragma once

#include "space/trials.h"

/* Sets the results after the inputs; a first result of NAN is a failed trial. */
typedef void rig(double *row);

/* At random points of the space, with room in the test's arena for SPARE_TRIALS more. */
struct trials simulate(const char *space_text, size_t rows, rig *run);

enum {
	SPARE_TRIALS = 100
};

void simulate_at(struct trials *trials, const double *point, rig *run);

/* `count` random points. */
double *scatter_points(const struct space *space, size_t count);
