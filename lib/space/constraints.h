/* The space's constraints, ready to test points. Each thread needs its own. */
#pragma once

#include "space/space.h"

struct constraints;

/* Borrows the space, whose constraints were checked when it was read. */
MUST_USE struct constraints *constraints_create(const struct space *space);
void constraints_free(struct constraints *constraints); /* accepts NULL */

/* Does not allocate. */
bool constraints_allow(struct constraints *constraints, const double *point);
