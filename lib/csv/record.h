/* Lines split into cells. A record is one line, or more where a quoted cell holds line ends. */
#pragma once

#include "csv/input.h"

#include <csv.h>

enum {
	CELL_BYTES_LIMIT = 1 << 20,
	COLUMN_LIMIT = 20000,
	BLANK_ROW_LIMIT = 1 << 21 /* in a run: twice the rows of a spreadsheet, all of which it may save */
};

/* Start from { 0 }. */
struct record {
	size_t line;
	size_t count;
	char **cells; /* each may be shortened in place */
	bool starts_quoted;
	bool follows_blank; /* a blank row stood before it */

	struct buffer text;
	size_t *starts, capacity;
};

struct splitter {
	char separator;
	bool is_exact; /* keep the spaces around cells, and rows of bare separators */

	struct csv_parser parser;
	bool is_inside; /* the parser holds the first lines of a record */
	size_t blanks;	/* passed over since the last record */
};

struct splitter splitter_start(char separator, bool is_exact);
void splitter_release(struct splitter *splitter);

/* The next record that is not blank. After INPUT_WAIT, call it again with the same record. */
MUST_USE enum input_status record_read(struct record *record, struct splitter *splitter, struct input *input, int wait,
				       struct error *error);
void record_release(struct record *record);

/* How many cells there are up to the last that is not empty. */
size_t record_width(const struct record *record);
