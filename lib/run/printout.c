#include "run/printout.h"

#include "csv/row.h"

#include <string.h>

enum {
	LONGEST_LINE = 1 << 20,
	LONGEST_NAME = 80
};

static const char UTF8_MARK[] = "\xef\xbb\xbf", UTF16_MARK_BYTES[] = "\xfe\xff";

void printout_release(struct printout *printout)
{
	buffer_release(&printout->line);
	record_release(&printout->cells);
	if (printout->splitter.separator)
		splitter_release(&printout->splitter);
	*printout = (struct printout){ 0 };
}

/* A quote opens only at the start of a cell, or straight after the one that it doubles. */
static bool ends_in_quotes(const struct buffer *line)
{
	bool is_open = false;

	for (const char *quote = line->bytes; (quote = strchr(quote, '"')); quote++)
		is_open = !is_open && (quote == line->bytes || quote[-1] == ',' || quote[-1] == '"');
	return is_open;
}

static void add(struct printout *printout, const char *bytes, size_t length)
{
	if (printout->is_whole) {
		printout->line.length = 0;
		printout->is_whole = printout->overflowed = false;
	}
	printout->overflowed |= printout->line.length + length > LONGEST_LINE;
	buffer_add(&printout->line, bytes, printout->overflowed ? 0 : length);
}

static size_t line_length(const struct printout *printout, const char *bytes, size_t length)
{
	size_t at = 0;

	while (at < length && bytes[at] != '\n' && (bytes[at] != '\r' || printout->is_table))
		at++;
	return at;
}

bool printout_next(struct printout *printout, const char **bytes, size_t *length)
{
	struct buffer *line = &printout->line;

	while (*length) {
		const size_t taken = line_length(printout, *bytes, *length);
		const bool is_ended = taken < *length;

		add(printout, *bytes, taken);
		*bytes += taken + is_ended;
		*length -= taken + is_ended;
		if (!is_ended)
			return false;
		if (!printout->is_table || printout->overflowed || !ends_in_quotes(line))
			return printout->is_whole = true;
		add(printout, "\n", 1);
	}
	return false;
}

bool printout_last(struct printout *printout)
{
	if (printout->is_whole || !printout->line.length)
		return false;
	return printout->is_whole = true;
}

static void drop_utf8_mark(struct buffer *line)
{
	const size_t length = strlen(UTF8_MARK);

	while (strncmp(line->bytes, UTF8_MARK, length) == 0) {
		line->length -= length;
		memmove(line->bytes, line->bytes + length, line->length + 1);
	}
}

bool printout_split(struct printout *printout)
{
	struct input input = { .source = "", .descriptor = -1 };
	struct error unwanted;

	drop_utf8_mark(&printout->line);
	if (printout->overflowed || strspn(printout->line.bytes, UTF16_MARK_BYTES))
		return false;
	if (!printout->splitter.separator)
		printout->splitter = splitter_start(',', false);
	input.memory.bytes = printout->line.bytes;
	input.memory.length = printout->line.length;

	const enum input_status status =
		record_read(&printout->cells, &printout->splitter, &input, WAIT_NEVER, &unwanted);

	input_release(&input);
	if (status != INPUT_GOT)
		printout->cells.count = 0;
	if (status == INPUT_ERROR) {
		splitter_release(&printout->splitter);
		printout->splitter = (struct splitter){ 0 };
	}
	return status != INPUT_ERROR;
}

bool printout_is_ascii(const struct printout *printout)
{
	for (size_t i = 0; i < printout->line.length; i++)
		if (printout->line.bytes[i] < ' ' || printout->line.bytes[i] > '~')
			return false;
	return !printout->overflowed;
}

bool printout_is_name(const char *cell)
{
	double number;

	return *cell && strlen(cell) <= LONGEST_NAME && !strchr(cell, '=') && !cell_number(cell, &number);
}
