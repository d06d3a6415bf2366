#include "csv/record.h"

#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

/* What libcsv's callbacks work on. */
struct feed {
	struct record *record;
	struct splitter *splitter;
};

static int is_space(unsigned char byte)
{
	return byte == ' ' || byte == '\t';
}

static int is_plain_space(unsigned char byte)
{
	return byte == ' ';
}

static int is_never_space(unsigned char byte)
{
	(void)byte;
	return false;
}

static void *resize_cell(void *cell, size_t size)
{
	return size > 2 * (size_t)CELL_BYTES_LIMIT ? NULL : memory_resize(cell, size, 1);
}

struct splitter splitter_start(char separator, bool is_exact)
{
	struct splitter splitter = { .separator = separator, .is_exact = is_exact };

	csv_init(&splitter.parser, CSV_STRICT | CSV_STRICT_FINI);
	csv_set_delim(&splitter.parser, (unsigned char)separator);
	csv_set_realloc_func(&splitter.parser, resize_cell);
	csv_set_blk_size(&splitter.parser, 1 << 14);
	csv_set_space_func(&splitter.parser, separator == '\t' ? is_plain_space : is_space);
	if (is_exact)
		csv_set_space_func(&splitter.parser, is_never_space);
	return splitter;
}

void splitter_release(struct splitter *splitter)
{
	csv_free(&splitter->parser);
}

void record_release(struct record *record)
{
	buffer_release(&record->text);
	free(record->starts);
	free(record->cells);
}

size_t record_width(const struct record *record)
{
	size_t width = record->count;

	while (width && !record->cells[width - 1][0])
		width--;
	return width;
}

/* Cells past the limit are only counted. */
static void add_start(struct record *record, size_t start)
{
	if (record->count < COLUMN_LIMIT) {
		if (record->count == record->capacity) {
			record->starts =
				memory_reserve(record->starts, &record->capacity, record->count + 1, sizeof(size_t));
			record->cells = memory_resize(record->cells, record->capacity, sizeof(char *));
		}
		record->starts[record->count] = start;
	}
	record->count++;
}

static void on_cell(void *bytes, size_t length, void *context)
{
	struct record *record = ((struct feed *)context)->record;

	add_start(record, record->text.length);
	buffer_add(&record->text, bytes, length);
	buffer_add(&record->text, "", 1);
}

static void on_row_end(int ending, void *context)
{
	(void)ending;
	((struct feed *)context)->splitter->is_inside = false;
}

/*
 * Cuts off the cells before the first quoted one, at several times the parser's speed; most lines have no other.
 * Returns where the quoted cell starts in the line, or NOT_FOUND.
 */
static size_t split_unquoted(struct record *record, const struct splitter *splitter, const struct line *line)
{
	buffer_add(&record->text, line->text, line->length);

	char *const text = record->text.bytes, *const line_end = text + line->length;

	for (char *start = text, *next; start <= line_end; start = next) {
		char *end = memchr(start, splitter->separator, (size_t)(line_end - start));

		end = end ? end : line_end;
		next = end + 1;
		while (start < end && is_space((unsigned char)*start) && !splitter->is_exact)
			start++;
		if (*start == '"') {
			record->text.length = (size_t)(start - text);
			return record->text.length;
		}
		while (start < end && is_space((unsigned char)end[-1]) && !splitter->is_exact)
			end--;
		*end = '\0';
		add_start(record, (size_t)(start - text));
	}
	return NOT_FOUND;
}

static bool fail_long_cell(const struct record *record, size_t column, const char *source, struct error *error)
{
	return FAIL(error, "%s, line %zu, column %zu: the cell is over the limit of %d MB; is a quote left open?",
		    source, record->line, column + 1, CELL_BYTES_LIMIT >> 20);
}

static bool split_quoted(struct feed *feed, const char *text, size_t length, const char *source, struct error *error)
{
	struct csv_parser *parser = &feed->splitter->parser;
	const struct record *record = feed->record;

	if (csv_parse(parser, text, length, on_cell, on_row_end, feed) == length)
		return true;
	if (csv_error(parser) != CSV_EPARSE)
		return fail_long_cell(record, record->count, source, error);
	return FAIL(error,
		    "%s, line %zu, column %zu: a stray quote; put the whole cell in quotes and double those inside",
		    source, record->line, record->count + 1);
}

static bool add_line(struct feed *feed, const struct line *line, const char *source, struct error *error)
{
	struct record *record = feed->record;
	size_t from = 0;

	if (!feed->splitter->is_inside) {
		record->line = line->number;
		record->count = record->text.length = 0;
		from = split_unquoted(record, feed->splitter, line);
		record->starts_quoted = record->count == 0;
		feed->splitter->is_inside = from != NOT_FOUND;
	}
	if (from != NOT_FOUND &&
	    !split_quoted(feed, line->text + from, line->length + line->ending - from, source, error))
		return false;
	if (record->count > COLUMN_LIMIT)
		return FAIL(error, "%s, line %zu: more than the limit of %d columns", source, record->line,
			    COLUMN_LIMIT);
	return record->text.length <= ROW_BYTES_LIMIT ||
	       FAIL(error, "%s, line %zu: longer than the limit of %d MB for a row", source, record->line,
		    ROW_BYTES_LIMIT >> 20);
}

static bool end_input(struct feed *feed, const char *source, struct error *error)
{
	feed->splitter->is_inside = false;
	if (csv_fini(&feed->splitter->parser, on_cell, on_row_end, feed) != 0)
		return FAIL(error, "%s, line %zu, column %zu: a quote is never closed; is the file cut short?", source,
			    feed->record->line, feed->record->count + 1);
	return feed->record->count <= COLUMN_LIMIT ||
	       FAIL(error, "%s, line %zu: more than the limit of %d columns", source, feed->record->line, COLUMN_LIMIT);
}

static bool point_at_cells(struct record *record, const char *source, struct error *error)
{
	for (size_t i = 0; i < record->count; i++)
		record->cells[i] = record->text.bytes + record->starts[i];
	for (size_t i = 0; record->text.length > CELL_BYTES_LIMIT && i < record->count; i++)
		if (strlen(record->cells[i]) > CELL_BYTES_LIMIT)
			return fail_long_cell(record, i, source, error);
	return true;
}

/* A row of missing values is written with its first cell quoted and no other, and is not blank. */
static bool is_blank(const struct record *record, const struct splitter *splitter, const struct line *line)
{
	if (record_width(record))
		return false;
	if (record->starts_quoted)
		return record->count > 1 && memchr(line->text + 2, '"', line->length - 2);
	return record->count == 1 || !splitter->is_exact;
}

enum input_status record_read(struct record *record, struct splitter *splitter, struct input *input, int wait,
			      struct error *error)
{
	struct feed feed = { record, splitter };

	for (;;) {
		struct line line;
		const enum input_status status = input_line(input, wait, &line, error);

		if (status != INPUT_GOT && (status != INPUT_END || !splitter->is_inside))
			return status;
		if (status == INPUT_GOT && !add_line(&feed, &line, input->source, error))
			return INPUT_ERROR;
		if (splitter->is_inside && status == INPUT_GOT && line.ending)
			continue;
		if ((splitter->is_inside && !end_input(&feed, input->source, error)) ||
		    !point_at_cells(record, input->source, error))
			return INPUT_ERROR;
		if (status == INPUT_END || !is_blank(record, splitter, &line))
			break;
		if (++splitter->blanks > BLANK_ROW_LIMIT) {
			error_set(error, "%s, line %zu: nothing but blank rows; is the stream endless?", input->source,
				  line.number);
			return INPUT_ERROR;
		}
	}
	record->follows_blank = splitter->blanks > 0;
	splitter->blanks = 0;
	return INPUT_GOT;
}
