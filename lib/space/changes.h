/* How one space differs from another, in words. */
#pragma once

#include "space/space.h"

/* NULL if they differ in nothing but the order of their rows or levels. */
const char *space_changes(struct arena *arena, const struct space *before, const struct space *after);
