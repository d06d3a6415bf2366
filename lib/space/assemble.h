/* Making a space from variables, whether a file gave them or a table did. */
#pragma once

#include "space/space.h"

void variable_make_bool(struct arena *arena, struct variable *variable);

/* Puts copies of the variables in the order of their roles, and checks the limits. */
MUST_USE struct space *space_assemble(struct arena *arena, const struct variable *variables, size_t count,
				      const char *source, struct error *error);
