/* A random walk inside the constraints, for room so small that points drawn from the whole space keep missing it. */
#pragma once

#include "base/random.h"
#include "space/constraints.h"

/* Moves an allowed point to another that has all but forgotten it. In the long run the points are evenly spread. */
void walk_on(const struct space *space, struct constraints *constraints, struct random *random, double *point);
