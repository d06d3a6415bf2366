#include "csv/sheet.h"

#include "base/hash.h"
#include "base/map.h"
#include "csv/decimals.h"
#include "csv/layout.h"
#include "csv/numeral.h"

#include <string.h>

struct sheet {
	struct arena *arena;
	struct input input;
	struct splitter splitter;
	struct decimals *decimals; /* or NULL */
	struct header header;
	size_t width;	   /* the cells of a record, up to the last with a name */
	size_t *positions; /* where each column stands among them; NULL if none is left out */
	struct record taken, ahead;
	enum input_status status; /* of `ahead` */
	struct error fault;
};

void sheet_close(struct sheet *sheet)
{
	if (!sheet)
		return;
	record_release(&sheet->taken);
	record_release(&sheet->ahead);
	splitter_release(&sheet->splitter);
	input_release(&sheet->input);
	arena_free(sheet->arena);
}

const struct header *sheet_header(const struct sheet *sheet)
{
	return &sheet->header;
}

static bool check_distinct(const struct header *header, struct error *error)
{
	struct map seen = { 0 };
	size_t i = 0;

	while (i < header->count && map_add(&seen, hash_text(0, header->names[i]), i) == i)
		i++;
	map_release(&seen);
	return i == header->count || FAIL(error, "%s, line %zu: two columns are named '%.200s'; rename one",
					  header->source, header->line, header->names[i]);
}

/* Whole numbers may be names, as pandas and spectrometers give them. */
static bool check_has_names(const struct header *header, struct error *error)
{
	bool has_fraction = false;

	if (header->count == 1 && !header->names[0][0])
		return FAIL(error, "%s, line %zu: the header has no names; add them", header->source, header->line);
	for (size_t i = 0; i < header->count; i++) {
		char plain[NUMERAL_SIZE];
		const enum numeral kind = numeral_kind(header->names[i], plain);

		if (kind == NUMERAL_TEXT)
			return true;
		has_fraction |= kind != NUMERAL_WHOLE;
	}
	return !has_fraction || FAIL(error, "%s, line %zu: numbers stand where the header should; add a row of names",
				     header->source, header->line);
}

/* Only the first column may have no name: that is how R and pandas write their index. */
static void take_names(struct sheet *sheet, const struct record *record, size_t lacking)
{
	const size_t width = lacking + (sheet->splitter.is_exact ? record->count : size_max(record_width(record), 1));
	const char **names = ARENA_NEW(sheet->arena, const char *, width);
	size_t *positions = ARENA_NEW(sheet->arena, size_t, width), count = 0;

	for (size_t i = 0; i < width; i++) {
		const char *name = i < lacking ? "" : record->cells[i - lacking];

		if (i > 0 && !*name && !sheet->splitter.is_exact)
			continue;
		positions[count] = i;
		names[count++] = arena_text(sheet->arena, name);
	}
	sheet->header = (struct header){ sheet->input.source, record->line, count, names };
	sheet->width = width;
	sheet->positions = count < width ? positions : NULL;
}

static bool read_header(struct sheet *sheet, bool is_exact, struct error *error)
{
	struct layout layout = { .separator = ',' };

	if (!is_exact && !layout_find(&sheet->input, &layout, error))
		return false;
	sheet->splitter = splitter_start(layout.separator, is_exact);
	for (size_t i = 0; i <= layout.titles; i++) {
		const enum input_status status =
			record_read(&sheet->ahead, &sheet->splitter, &sheet->input, WAIT_FOREVER, error);

		if (status == INPUT_END)
			return FAIL(error, "%s is empty, with no header; did the stage before it fail?",
				    sheet->input.source);
		if (status != INPUT_GOT)
			return false;
	}
	take_names(sheet, &sheet->ahead, layout.lacks_index_name);
	if (!is_exact)
		sheet->decimals = decimals_create(sheet->arena, &sheet->input, layout.separator, sheet->width);
	return check_has_names(&sheet->header, error) && check_distinct(&sheet->header, error);
}

struct sheet *sheet_open(struct input input, bool is_exact, struct error *error)
{
	struct arena *arena = arena_create();
	struct sheet *sheet = ARENA_NEW(arena, struct sheet, 1);

	sheet->arena = arena;
	sheet->input = input;
	sheet->status = INPUT_WAIT;
	if (read_header(sheet, is_exact, error))
		return sheet;
	sheet_close(sheet);
	return NULL;
}

static bool check_width(const struct sheet *sheet, const struct record *record, struct error *error)
{
	const size_t cells = record->count <= sheet->width || sheet->splitter.is_exact
				     ? record->count
				     : size_max(record_width(record), sheet->width);

	if (cells == sheet->width)
		return true;
	return FAIL(error, "%s, line %zu: a ragged row, with %zu cell%s where the header on line %zu has %zu; %s",
		    sheet->header.source, record->line, cells, cells == 1 ? "" : "s", sheet->header.line, sheet->width,
		    cells < sheet->width ? "give every column a cell, even if blank"
					 : "name every column, and quote a cell that holds the separator");
}

static bool drop_unnamed(const struct sheet *sheet, struct record *record, struct error *error)
{
	for (size_t i = 0, kept = 0; i < sheet->width; i++) {
		if (sheet->positions[kept] == i)
			record->cells[kept++] = record->cells[i];
		else if (record->cells[i][0])
			return FAIL(
				error,
				"%s, line %zu, column %zu: '%.80s' is in a column with no name; name it on line %zu",
				sheet->header.source, record->line, i + 1, record->cells[i], sheet->header.line);
	}
	return true;
}

static bool tidy(struct sheet *sheet, struct record *record, struct error *error)
{
	if (!check_width(sheet, record, error))
		return false;
	if (sheet->decimals)
		decimals_mend(sheet->decimals, record);
	return !sheet->positions || drop_unnamed(sheet, record, error);
}

/* As `cat` leaves it between two files. */
static bool repeats_header(const struct sheet *sheet, const struct record *record)
{
	if (sheet->header.count < 2 || sheet->splitter.is_exact)
		return false;
	for (size_t i = 0; i < sheet->header.count; i++)
		if (strcmp(record->cells[i], sheet->header.names[i]) != 0)
			return false;
	return true;
}

static bool check_repeats(const struct sheet *sheet, size_t repeats, struct error *error)
{
	return repeats < BLANK_ROW_LIMIT || FAIL(error, "%s, line %zu: nothing but headers; is the stream endless?",
						 sheet->header.source, sheet->ahead.line);
}

enum input_status sheet_advance(struct sheet *sheet, int wait, struct error *error)
{
	for (size_t repeats = 0; sheet->status == INPUT_WAIT; repeats++) {
		sheet->status = record_read(&sheet->ahead, &sheet->splitter, &sheet->input, wait, &sheet->fault);
		if (sheet->status != INPUT_GOT)
			break;
		if (!tidy(sheet, &sheet->ahead, &sheet->fault) || !check_repeats(sheet, repeats, &sheet->fault))
			sheet->status = INPUT_ERROR;
		else if (repeats_header(sheet, &sheet->ahead))
			sheet->status = INPUT_WAIT;
	}
	if (sheet->status == INPUT_ERROR)
		*error = sheet->fault;
	return sheet->status;
}

bool sheet_is_spent(const struct sheet *sheet)
{
	return sheet->input.is_spent;
}

size_t sheet_rows_left(struct sheet *sheet)
{
	const size_t lines = input_lines_left(&sheet->input);

	return lines == NOT_FOUND ? NOT_FOUND : lines + (sheet->status == INPUT_GOT);
}

struct row sheet_take(struct sheet *sheet)
{
	const struct record row = sheet->ahead;

	sheet->ahead = sheet->taken;
	sheet->taken = row;
	sheet->status = INPUT_WAIT;
	return (struct row){ &sheet->header, sheet->header.source, row.line, (const char *const *)row.cells };
}
