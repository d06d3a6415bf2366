#include "csv/decimals.h"

#include "csv/numeral.h"

#include <string.h>

/* The decimal marks that have been seen beyond doubt, as bits. */
enum {
	SEEN_POINT = 1,
	SEEN_COMMA = 2
};

struct decimals {
	bool expects_comma; /* spreadsheets turn to semicolons where the comma is the decimal mark */
	size_t columns;
	unsigned in_file, *in_column;
};

static void observe(struct decimals *decimals, const struct record *record)
{
	char plain[NUMERAL_SIZE];

	for (size_t i = 0; i < size_min(decimals->columns, record->count); i++) {
		const char *mark = strpbrk(record->cells[i], ".,");

		if (!mark || decimals->in_column[i] & (*mark == '.' ? SEEN_POINT : SEEN_COMMA))
			continue;

		const enum numeral kind = numeral_kind(record->cells[i], plain);

		decimals->in_column[i] |= kind == NUMERAL_POINT ? SEEN_POINT : 0;
		decimals->in_column[i] |= kind == NUMERAL_COMMA ? SEEN_COMMA : 0;
		decimals->in_file |= decimals->in_column[i];
	}
}

static void observe_ahead(struct decimals *decimals, const struct input *input, char separator)
{
	struct input preview = input_preview(input);
	struct splitter splitter = splitter_start(separator, false);
	struct record record = { 0 };
	struct error met_again_when_read;

	while (record_read(&record, &splitter, &preview, WAIT_NEVER, &met_again_when_read) == INPUT_GOT)
		observe(decimals, &record);
	record_release(&record);
	splitter_release(&splitter);
}

/*
 * In comma CSV a quoted "1,5" may be text that hone is passing on, so it takes a file with no decimal point, and
 * either a second such column or a form that hone does not write.
 */
static bool has_quoted_decimals(const struct decimals *decimals, const struct input *input)
{
	size_t signs = input->has_byte_order_mark || strchr(input->text.bytes, '\r');

	for (size_t i = 0; i < decimals->columns; i++)
		signs += decimals->in_column[i] == SEEN_COMMA;
	return decimals->in_file == SEEN_COMMA && signs >= 2;
}

struct decimals *decimals_create(struct arena *arena, const struct input *input, char separator, size_t columns)
{
	if (separator == ',' && !strchr(input->text.bytes + input->taken, '"'))
		return NULL;

	struct decimals *decimals = ARENA_NEW(arena, struct decimals, 1);

	decimals->expects_comma = separator == ';';
	decimals->columns = columns;
	decimals->in_column = ARENA_NEW(arena, unsigned, columns);
	observe_ahead(decimals, input, separator);
	return separator != ',' || has_quoted_decimals(decimals, input) ? decimals : NULL;
}

static void mend_cell(const struct decimals *decimals, char *cell, unsigned seen)
{
	char plain[NUMERAL_SIZE];

	if (!strpbrk(cell, seen == SEEN_COMMA ? ".," : ","))
		return;

	const enum numeral kind = numeral_kind(cell, plain);
	const bool comma_is_decimal = seen == SEEN_COMMA || (!seen && decimals->expects_comma);

	if (kind == NUMERAL_COMMA || (kind == NUMERAL_EITHER_COMMA && comma_is_decimal))
		memcpy(cell, plain, strlen(plain) + 1);
	else if (kind == NUMERAL_EITHER_POINT)
		*strchr(cell, '.') = ',';
}

void decimals_mend(struct decimals *decimals, struct record *record)
{
	observe(decimals, record);
	for (size_t i = 0; i < decimals->columns; i++)
		mend_cell(decimals, record->cells[i],
			  decimals->in_column[i] ? decimals->in_column[i] : decimals->in_file);
}
