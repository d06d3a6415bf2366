/* Points as the features that learners see: a range maps to 0..1, and a choice of three or more is one-hot. */
#pragma once

#include "space/space.h"

size_t encode_width(const struct space *space);
size_t encode_variable_width(const struct variable *variable);

/* Values outside their range map to features outside 0..1. An input with min equal to max maps to 0.5. */
void encode_point(const struct space *space, const double *point, double *features);
