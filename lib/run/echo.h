/* A rig may print the inputs that it was given, but may not change them. */
#pragma once

#include "run/run.h"
#include "run/trial.h"

/* For each column, whether it is an input, and so no place for a result. */
MUST_USE bool *echo_find_inputs(struct arena *arena, const struct run_settings *settings, const struct header *header);

/* Whether the printed text is the cell, to as many digits as were printed. */
bool echo_agrees(const char *cell, const char *printed);
