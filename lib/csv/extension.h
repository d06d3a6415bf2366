/* A tool's output: the columns that came in, with its own added at the end or put in place of stale ones. */
#pragma once

#include "base/arena.h"
#include "csv/writer.h"

struct extension;

/* Borrows the header and the names. */
MUST_USE struct extension *extension_create(struct arena *arena, const struct header *header, const char *const *names,
					    size_t count);

void extension_write_header(const struct extension *extension, struct writer *writer);

/* `cells` has one text for each added name. Threads may share an extension. */
void extension_write_row(const struct extension *extension, struct writer *writer, const struct row *row,
			 const char *const *cells);
