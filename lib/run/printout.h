/* What a command prints, which may be any bytes at all, cut into lines and cells in bounded memory. */
#pragma once

#include "csv/record.h"

/* Start from { 0 }. */
struct printout {
	bool is_table; /* a line goes on while a quote is open, and a lone CR does not end it */
	struct buffer line;
	bool is_whole, overflowed;

	struct record cells;
	struct splitter splitter;
};

void printout_release(struct printout *printout);

/* Uses up bytes until `line` holds the next whole line, without its ending, and returns whether it does. */
bool printout_next(struct printout *printout, const char **bytes, size_t *length);

/* After the last bytes: whether `line` holds a line that had no ending. */
bool printout_last(struct printout *printout);

/* Fills `cells` from the line; a blank one has none. False if it is too long, or is not CSV in UTF-8. */
MUST_USE bool printout_split(struct printout *printout);

/* Whether the line is whole and all printable ASCII. */
bool printout_is_ascii(const struct printout *printout);

/* Whether a cell could name a result. */
bool printout_is_name(const char *cell);
