/* Scores rows, and writes each with its marks: Y_error for each number, miss and error_size. */
#pragma once

#include "score/source.h"

struct marker;

/* Borrows the source, whose tolerances are set, and the header. */
MUST_USE struct marker *marker_create(struct arena *arena, struct source *source, const struct header *header);

/* Whether error_size needs the spread of the outputs, which is taken from the first rows that are marked. */
bool marker_needs_spread(const struct marker *marker);

void marker_write_header(const struct marker *marker, struct writer *writer);

/* Adds the rows to the source's scores, and writes them unless the writer is NULL. */
MUST_USE bool marker_mark(struct marker *marker, const struct table *rows, struct writer *writer, struct error *error);

/* The rows so far of which no output could be scored, for any cause. */
size_t marker_unscored(const struct marker *marker);
