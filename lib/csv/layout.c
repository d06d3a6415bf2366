#include "csv/layout.h"

#include "base/clock.h"
#include "csv/numeral.h"
#include "csv/record.h"
#include "csv/row.h"

#include <math.h>
#include <string.h>

enum {
	SURVEY_RECORDS = 128, /* instruments write a few dozen lines of settings above their tables */
	SURVEY_BYTES = 1 << 18
};

/* A script's `echo TITLE; cat FILE` needs this long, and a co-process that sends only a header loses it once. */
static const double PATIENCE_SECONDS = 0.1;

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

struct guess {
	struct layout layout;
	size_t merit;
	bool has_header, is_final;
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

	if (survey->count <= titles || header->cells < 2)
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

/* Excel's own way to name the separator is a first line such as sep=; and without one this gives 0. */
static char declared_separator(const char *text)
{
	const size_t at = strlen("sep=");

	if (strncmp(text, "sep=", at) != 0 || strspn(text + at, ",;\t|") != 1 || !strspn(text + at + 1, "\r\n"))
		return 0;
	return text[at];
}

/* A narrow table of words may yet turn out to be settings above a wider one. */
static bool is_convincing(const struct survey *survey, size_t titles)
{
	const struct shape *header = &survey->shapes[titles], *first_row = header + 1;

	return survey->count >= titles + 2 && fits_under(first_row, header) &&
	       (first_row->numbers || header->width > 2);
}

static struct guess guess_with(const struct input *input, char separator, size_t known_titles)
{
	struct survey survey = { 0 };
	struct guess guess = { .layout.separator = separator };

	take_survey(input, separator, &survey);
	guess.layout.lacks_index_name = lacks_index_name(&survey);
	if (guess.layout.lacks_index_name)
		survey.shapes[0].width = ++survey.shapes[0].cells;
	guess.layout.titles = size_max(count_titles(&survey), known_titles);
	guess.merit = merit(&survey, guess.layout.titles);
	guess.has_header = survey.count > guess.layout.titles;
	guess.is_final = survey.is_complete || is_convincing(&survey, guess.layout.titles);
	return guess;
}

static struct guess best_guess(const struct input *input)
{
	const char declared = declared_separator(input->text.bytes);

	if (declared)
		return guess_with(input, declared, 1);

	struct guess best = guess_with(input, ',', 0);

	for (const char *separator = ";\t"; *separator; separator++) {
		if (!stands_bare(input->text.bytes, *separator))
			continue;

		const struct guess next = guess_with(input, *separator, 0);

		/* The comma loses a tie: it is common inside names and numbers, and the others are not. */
		if (next.merit && next.merit >= best.merit)
			best = next;
	}
	return best;
}

/* Waits for some more, and then takes what is there, up to twice as much, so that guesses stay few. */
static enum input_status read_more(struct input *input, int wait, struct error *error)
{
	const size_t goal = size_max(2 * input->text.length, SURVEY_BYTES);
	const enum input_status first = input_fill(input, wait, error);
	enum input_status status = first;

	while (status == INPUT_GOT && input->text.length < goal)
		status = input_fill(input, WAIT_NEVER, error);
	return status == INPUT_ERROR ? status : first;
}

bool layout_find(struct input *input, struct layout *layout, struct error *error)
{
	double deadline = INFINITY;

	for (int wait = WAIT_FOREVER;;) {
		const enum input_status status = read_more(input, wait, error);

		if (status == INPUT_WAIT || status == INPUT_ERROR)
			return status == INPUT_WAIT;

		const struct guess guess = best_guess(input);

		*layout = guess.layout;
		if (guess.is_final || input->text.length > (guess.has_header ? SURVEY_BYTES : ROW_BYTES_LIMIT))
			return true;
		if (guess.has_header) {
			deadline = fmin(deadline, clock_seconds() + PATIENCE_SECONDS);
			wait = clock_milliseconds_until(deadline);
		}
	}
}
