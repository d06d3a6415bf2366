#include "csv/row.h"

#include "base/buffer.h"
#include "base/hash.h"
#include "base/map.h"
#include "base/memory.h"
#include "csv/number.h"
#include "csv/numeral.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
	LISTED_BYTES = 400, /* of the names in a message */
	UNITS_LINES = 2	    /* how far below the header a row of units may stand */
};

size_t header_find(const struct header *header, const char *name)
{
	for (size_t i = 0; i < header->count; i++)
		if (!strcmp(header->names[i], name))
			return i;
	for (size_t i = 0; i < header->count; i++)
		if (name_equal(header->names[i], name))
			return i;
	return NOT_FOUND;
}

static uint64_t exact_hash(const char *name)
{
	return hash_text(0, name);
}

/* Gives the names that have no column yet one that is not taken and has the same hash. */
static void match_by(uint64_t (*hash)(const char *), const struct header *header, bool *taken, const char *const *names,
		     size_t count, size_t *columns)
{
	struct map free_columns = { 0 };

	for (size_t i = 0; i < header->count; i++)
		if (!taken[i])
			map_add(&free_columns, hash(header->names[i]), i);
	for (size_t i = 0; i < count; i++) {
		const size_t column = columns[i] == NOT_FOUND ? map_find(&free_columns, hash(names[i])) : NOT_FOUND;

		if (column != NOT_FOUND && !taken[column]) {
			taken[column] = true;
			columns[i] = column;
		}
	}
	map_release(&free_columns);
}

void header_match(const struct header *header, const char *const *names, size_t count, size_t *columns)
{
	bool *taken = memory_new(header->count, sizeof(*taken));

	for (size_t i = 0; i < count; i++)
		columns[i] = NOT_FOUND;
	match_by(exact_hash, header, taken, names, count, columns);
	match_by(name_hash, header, taken, names, count, columns);
	free(taken);
}

bool header_require(const struct header *header, const char *name, size_t *column, struct error *error)
{
	struct buffer list = { 0 };
	size_t listed = 0;

	*column = header_find(header, name);
	if (*column != NOT_FOUND)
		return true;
	buffer_clear(&list);
	for (; listed < header->count && list.length < LISTED_BYTES; listed++) {
		buffer_add_text(&list, listed ? ", '" : "'");
		buffer_add_text(&list, header->names[listed]);
		buffer_add_text(&list, "'");
	}
	error_set(error, "%s, line %zu: no column '%s'; add it, or rename one of %s%s", header->source, header->line,
		  name, list.bytes, listed < header->count ? ", ..." : "");
	buffer_release(&list);
	return false;
}

bool cell_is_missing(const char *cell)
{
	/* Not "none", which is a common level. */
	static const char *const words[] = { "na", "nan", "-nan", "n/a", "#n/a", "<na>", "null" };

	cell = name_skip_spaces(cell);
	return !*cell || (strchr("nN-#<", *cell) && name_is_one_of(cell, words, COUNT_OF(words)));
}

static bool is_infinite(const char *cell)
{
	static const char *const words[] = { "inf", "infinity" };

	cell = name_skip_spaces(cell);
	return name_is_one_of(cell + (*cell == '-' || *cell == '+'), words, COUNT_OF(words));
}

bool cell_number(const char *cell, double *value)
{
	char plain[NUMERAL_SIZE];

	if (number_parse(cell, value))
		return true;

	const enum numeral kind = numeral_kind(cell, plain);

	return kind != NUMERAL_TEXT && kind != NUMERAL_EITHER_COMMA && number_parse(plain, value);
}

bool cell_bool(const char *cell, double *value)
{
	static const char *const yes[] = { "true", "yes", "t", "y" }, *const no[] = { "false", "no", "f", "n" };

	if (cell_number(cell, value))
		return *value == 0 || *value == 1;
	*value = name_is_one_of(cell, yes, COUNT_OF(yes));
	return *value == 1 || name_is_one_of(cell, no, COUNT_OF(no));
}

/* A row just below the header with no number in it, but perhaps a unit such as 1. */
static bool may_be_units(const struct row *row)
{
	size_t words = 0;

	for (size_t i = 0; i < row->header->count; i++) {
		if (is_numeral(row->cells[i]))
			return false;
		words += !cell_is_missing(row->cells[i]);
	}
	return words && row->line > row->header->line && row->line - row->header->line <= UNITS_LINES;
}

static const char *why_no_number(const struct row *row, const char *cell)
{
	char *end;
	const double leading = strtod(cell, &end);

	if (*cell == '<' || *cell == '>' || !strncmp(cell, "≤", strlen("≤")) || !strncmp(cell, "≥", strlen("≥")))
		return "it is a bound, so write a value or leave the cell blank";
	if (*cell == '#')
		return "it is a spreadsheet's error, so mend the formula or leave the cell blank";
	if (isinf(leading))
		return "it is too large";
	if (may_be_units(row))
		return "if this row holds units or a second header, delete it";
	if (end != cell)
		return "write the number alone, with no unit or remark";
	return "write one, or leave the cell blank";
}

bool row_number(const struct row *row, size_t column, double *value, struct error *error)
{
	const char *cell = row->cells[column];
	char plain[NUMERAL_SIZE];

	if (cell_number(cell, value))
		return true;
	*value = NAN;
	if (cell_is_missing(cell) || is_infinite(cell))
		return true;
	if (numeral_kind(cell, plain) == NUMERAL_EITHER_COMMA)
		return FAIL_CELL(row, column, error,
				 "'%s' is ambiguous: its comma or point may mark thousands or decimals; "
				 "save the file with decimal points and no thousands separators",
				 cell);
	return FAIL_CELL(row, column, error, "'%.80s' is not a number; %s", cell,
			 why_no_number(row, name_skip_spaces(cell)));
}

bool row_bool(const struct row *row, size_t column, double *value, struct error *error)
{
	if (cell_bool(row->cells[column], value))
		return true;
	*value = NAN;
	return cell_is_missing(row->cells[column]) ||
	       FAIL_CELL(row, column, error, "'%.80s' is neither true nor false; write true/false, yes/no or 1/0",
			 row->cells[column]);
}

void row_error(const struct row *row, size_t column, struct error *error, const char *format, ...)
{
	char cause[sizeof(error->message)];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(cause, sizeof(cause), format, arguments);
	va_end(arguments);
	error_set(error, "%s, line %zu, column %.200s: %s", row->source, row->line, row->header->names[column], cause);
}
