#include "csv/layout.h"

#include "csv/numeral.h"
#include "csv/record.h"
#include "csv/row.h"

#include <string.h>

enum {
	SURVEY_RECORDS = 128, /* instruments write a few dozen lines of settings above their tables */
	SURVEY_BYTES = 1 << 18,
	/* A script's `echo TITLE; cat FILE` needs this long, and a co-process that sends only a header loses it once.
	 */
	PATIENCE_MILLISECONDS = 100
};

/* What a record looks like under one separator. */
struct shape {
	size_t cells, width, filled, numbers;
	bool starts_with_number, starts_quoted, is_comment, follows_blank;
};

struct survey {
	struct shape shapes[SURVEY_RECORDS];
	size_t count;
	bool is_complete; /* more input would add nothing */
};

static struct shape shape_of(const struct record *record)
{
	struct shape shape = {
		.cells = record->count,
		.width = record_width(record),
		.starts_with_number = is_numeral(record->cells[0]),
		.starts_quoted = record->starts_quoted,
		.is_comment = record->cells[0][0] == '#' && !record->starts_quoted,
		.follows_blank = record->follows_blank,
	};

	for (size_t i = 0; i < shape.width; i++) {
		shape.filled += !cell_is_missing(record->cells[i]);
		shape.numbers += is_numeral(record->cells[i]);
	}
	return shape;
}

static void take_survey(const struct input *input, char separator, struct survey *survey)
{
	struct input preview = input_preview(input);
	struct splitter splitter = splitter_start(separator, false);
	struct record record = { 0 };
	struct error met_again_when_read;
	enum input_status status = INPUT_GOT;

	survey->count = 0;
	while (survey->count < SURVEY_RECORDS &&
	       (status = record_read(&record, &splitter, &preview, WAIT_NEVER, &met_again_when_read)) == INPUT_GOT)
		survey->shapes[survey->count++] = shape_of(&record);
	survey->is_complete = status != INPUT_WAIT;
	record_release(&record);
	splitter_release(&splitter);
}

static bool fits_under(const struct shape *row, const struct shape *header)
{
	return row->cells >= header->width && row->width <= header->width;
}

/* Whether the record at `at` is a row of names, and those above it cannot be a table's header and first rows. */
static bool is_header_below_titles(const struct survey *survey, size_t at)
{
	const struct shape *header = &survey->shapes[at], *first_row = header + 1;
	bool are_narrower = true, are_single = true, are_comments = true;

	if (header->numbers || header->is_comment || 2 * header->filled <= header->width ||
	    !fits_under(first_row, header))
		return false;
	for (size_t i = 0; i < at; i++) {
		const struct shape *title = &survey->shapes[i];

		are_narrower &= title->width < header->width || title->is_comment;
		are_single &= title->filled <= 1 || title->is_comment;
		are_comments &= title->is_comment;
	}
	if (are_narrower && !are_comments)
		return are_single || header->follows_blank || first_row->numbers;
	if (are_comments && survey->shapes[0].width < header->width)
		return true;
	return (are_comments || (header->follows_blank && !first_row->follows_blank)) &&
	       header->filled == header->width && first_row->starts_with_number &&
	       first_row->numbers == first_row->filled;
}

/* The last header wins: a list of settings below a title looks like a narrow table. */
static size_t count_titles(const struct survey *survey)
{
	size_t titles = 0;

	for (size_t at = 1; at + 1 < survey->count; at++) {
		const struct shape *above = &survey->shapes[at - 1];

		/* Rows of data are never passed over as titles. */
		if (at > titles + 1 && above->starts_with_number && fits_under(above, &survey->shapes[titles]))
			break;
		if (is_header_below_titles(survey, at))
			titles = at;
	}
	return titles;
}

/* R's write.table quotes the names, and has none for the quoted row numbers that start every row. */
static bool lacks_index_name(const struct survey *survey)
{
	const struct shape *header = &survey->shapes[0];

	for (size_t i = 1; i < survey->count; i++) {
		const struct shape *row = &survey->shapes[i];

		if (row->cells != header->cells + 1 || !row->starts_quoted || !row->starts_with_number)
			return false;
	}
	return survey->count > 1 && header->starts_quoted && header->width == header->cells;
}

/* The right separator gives rows that fit their header and cells that are numbers. */
static size_t merit(const struct survey *survey, size_t titles)
{
	const struct shape *header = &survey->shapes[titles];
	size_t sum = 1;

	if (!survey->count || header->cells < 2)
		return 0;
	if (header->width < 2)
		return 1;
	for (size_t i = titles; i < survey->count; i++)
		if (fits_under(&survey->shapes[i], header))
			sum += 1 + survey->shapes[i].numbers;
	return sum;
}

/* Whether the byte occurs outside what comma CSV would take for quoted cells. It never does in hone's output. */
static bool stands_bare(const char *text, char byte)
{
	const char stops[] = { byte, '"', '\0' };
	bool is_quoted = false;

	for (const char *at = text; (at = strpbrk(at, stops)); at++) {
		if (*at == byte && !is_quoted)
			return true;
		if (*at == '"')
			is_quoted = !is_quoted && (at == text || strchr(",\"\r\n", at[-1]));
	}
	return false;
}

/* Excel's own way to name the separator: a first line such as sep=; */
static bool is_declared(const struct input *input, struct layout *layout)
{
	const char *text = input->text.bytes;
	const size_t at = strlen("sep=");

	if (input->text.length < at + 2 || strncmp(text, "sep=", at) != 0 || !strchr(",;\t|", text[at]) || !text[at] ||
	    (text[at + 1] != '\r' && text[at + 1] != '\n'))
		return false;
	layout->separator = text[at];
	return true;
}

/* Returns whether it is worth waiting for more lines; *has_header, whether there is a record at all. */
static bool judge(const struct input *input, struct layout *layout, bool *has_header)
{
	/* On a tie the later wins: a comma is common inside names and numbers, and the others are not. */
	static const char separators[] = { ',', ';', '\t' };
	const bool is_told = is_declared(input, layout);
	struct survey survey;
	size_t best = 0;
	bool is_open = false;

	for (size_t i = 0; i < (is_told ? 1 : COUNT_OF(separators)); i++) {
		const char separator = (char)(is_told ? layout->separator : separators[i]);

		if (i > 0 && !stands_bare(input->text.bytes, separator))
			continue;
		take_survey(input, separator, &survey);

		const bool has_index = lacks_index_name(&survey);

		if (has_index)
			survey.shapes[0].width = ++survey.shapes[0].cells;

		const size_t titles = size_max(count_titles(&survey), is_told), score = merit(&survey, titles);

		if (i > 0 && (score == 0 || score < best))
			continue;
		best = score;
		*layout = (struct layout){ separator, titles, has_index };
		*has_header = survey.count > titles || survey.is_complete;
		is_open =
			!survey.is_complete &&
			(survey.count < titles + 2 || !fits_under(&survey.shapes[titles + 1], &survey.shapes[titles]) ||
			 (!survey.shapes[titles + 1].numbers && survey.shapes[titles].width <= 2));
	}
	return is_open;
}

bool layout_find(struct input *input, struct layout *layout, struct error *error)
{
	enum input_status status = input_fill(input, WAIT_FOREVER, error);

	for (;;) {
		bool has_header = false;

		while (status == INPUT_GOT && input->text.length < SURVEY_BYTES)
			status = input_fill(input, WAIT_NEVER, error);
		if (status == INPUT_ERROR)
			return false;
		if (!judge(input, layout, &has_header) ||
		    input->text.length > (has_header ? SURVEY_BYTES : ROW_BYTES_LIMIT))
			return true;

		/* Doubling what is held keeps the time for a very long first line in proportion to its length. */
		const size_t goal = 2 * input->text.length;

		status = input_fill(input, has_header ? PATIENCE_MILLISECONDS : WAIT_FOREVER, error);
		if (status == INPUT_WAIT)
			return true;
		while (status == INPUT_GOT && input->text.length < goal)
			status = input_fill(input, WAIT_NEVER, error);
	}
}
