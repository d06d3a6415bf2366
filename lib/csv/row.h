/* The names and cells of a table, and what a cell means. */
#pragma once

#include "base/error.h"
#include "csv/name.h"

struct header {
	const char *source; /* the file's name, for messages */
	size_t line;
	size_t count;
	const char *const *names;
};

/* As many cells as its header has names. A cell is UTF-8 text and never NULL. */
struct row {
	const struct header *header;
	const char *source;
	size_t line;
	const char *const *cells;
};

/* The column of that name, or NOT_FOUND. An exact match wins over one by name_equal. */
size_t header_find(const struct header *header, const char *name);

/* As header_find, but a missing column is an error that lists those that are there. */
MUST_USE bool header_require(const struct header *header, const char *name, size_t *column, struct error *error);

/* The column of each name, as header_find gives it, but that no two names get the same one. */
void header_match(const struct header *header, const char *const *names, size_t count, size_t *columns);

/* Blank, NA, NaN and the like. Where NA may be a level, look among the levels first. */
bool cell_is_missing(const char *cell);

/* Whether the cell is a finite number, in any spelling that leaves no doubt. */
MUST_USE bool cell_number(const char *cell, double *value);

/* Whether the cell is true or false, yes or no, or 1 or 0. */
MUST_USE bool cell_bool(const char *cell, double *value);

/* A missing or infinite cell gives NAN. Other text is an error that names the place and the cause. */
MUST_USE bool row_number(const struct row *row, size_t column, double *value, struct error *error);

/* true/false, yes/no and 1/0 give 1 and 0; a missing cell gives NAN. */
MUST_USE bool row_bool(const struct row *row, size_t column, double *value, struct error *error);

/* Sets an error that starts "FILE, line N, column NAME: ". */
PRINTF_LIKE(4) void row_error(const struct row *row, size_t column, struct error *error, const char *format, ...);
#define FAIL_CELL(...) (row_error(__VA_ARGS__), false)
