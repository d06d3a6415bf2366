/* The space's constraints, ready to test points. Each thread needs its own. */
#pragma once

#include "space/space.h"

struct constraints;

/* Borrows the space, whose constraints were checked when it was read. */
MUST_USE struct constraints *constraints_create(const struct space *space);
void constraints_free(struct constraints *constraints); /* accepts NULL */

/* Does not allocate. */
bool constraints_allow(struct constraints *constraints, const double *point);

/* Looks for a point that the constraints allow, the same one each time. False if they leave no room. */
MUST_USE bool constraints_find_room(struct constraints *constraints, double *point);

/* Whether the text is a comparison of the space's inputs. The error gives the cause, but no place. */
MUST_USE bool constraint_check(const struct space *space, const char *text, struct error *error);
