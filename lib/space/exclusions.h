/* Points that are not to be drawn, because some table has them already. */
#pragma once

#include "space/space.h"

struct exclusions;

/*
 * Reads the tables, for rows that come under this header. They are matched on the space's inputs and actions or,
 * if that is NULL, on all columns that they share. Borrows the header and the space.
 */
MUST_USE struct exclusions *exclusions_read(const char *const *paths, size_t count, const struct header *header,
					    const struct space *space, struct error *error);
void exclusions_free(struct exclusions *exclusions); /* accepts NULL */

bool exclusions_match(const struct exclusions *exclusions, const char *const *cells);
