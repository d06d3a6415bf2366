/* Text with {name} in it, for a command's words and a solver's input deck. */
#pragma once

#include "base/arena.h"
#include "run/trial.h"

struct pattern;

/*
 * Borrows the text. {seed} and {trial_id} are known beside the header's columns. A {word} that is none of these is an
 * error, unless the header is NULL; other braces, and ${...}, stay as they are. With a `source`, messages give it and
 * the line.
 */
MUST_USE struct pattern *pattern_parse(struct arena *arena, const char *text, size_t length, const char *source,
				       const struct header *header, struct error *error);

/* Appends to `filled`. */
void pattern_fill(const struct pattern *pattern, const struct trial *trial, const char *const *cells,
		  struct buffer *filled);

/* The column of a cell that would be filled in and has any of these bytes, or NOT_FOUND. */
size_t pattern_find_cell(const struct pattern *pattern, const char *const *cells, const char *bytes);

/* Whether the text has a {name} for this column. */
bool pattern_names(const char *text, const char *column);
