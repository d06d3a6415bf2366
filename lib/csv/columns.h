/* The union of several tables' columns, matched by name. */
#pragma once

#include "base/arena.h"
#include "csv/row.h"

/* The header's names, borrowed, and copies of the other's further ones after them; one with no name goes first. */
struct header columns_unite(struct arena *arena, const struct header *header, const struct header *other);

/* For each column of `whole`, where it stands in `part`, or NOT_FOUND. */
MUST_USE size_t *columns_locate(struct arena *arena, const struct header *whole, const struct header *part);

/* Fills `cells` with the row's cells in the order of `whole`, blank where it has none, and returns that row. */
struct row columns_arrange(const struct header *whole, const size_t *located, const struct row *row,
			   const char **cells);
