/*
 * The one reader of tables. It takes files as people save them and hands on clean rows: UTF-8, with decimal points,
 * and without titles, blank rows or empty trailing columns. It streams, in constant memory.
 */
#pragma once

#include "csv/row.h"

struct reader;

enum read_status {
	READ_ROW,
	READ_END,
	READ_ERROR
};

/* Each of these reads as far as the header; having none is an error. A path of "-" is stdin. */
MUST_USE struct reader *reader_open(const char *path, struct error *error);

/* The files one after another, under the union of their columns; stdin if there are none. */
MUST_USE struct reader *reader_open_all(const char *const *paths, size_t count, struct error *error);

/* Borrows the descriptor. `source` names it in messages. */
MUST_USE struct reader *reader_open_descriptor(int descriptor, const char *source, struct error *error);

/* Borrows the text. `source` names it in messages. */
MUST_USE struct reader *reader_open_text(const char *text, size_t length, const char *source, struct error *error);

/* For files that only hone writes: comma CSV with the header on line 1, and no cell tidied. */
MUST_USE struct reader *reader_open_exact(const char *path, struct error *error);

void reader_close(struct reader *reader); /* accepts NULL */

/* Valid until the reader is closed. */
const struct header *reader_header(const struct reader *reader);

/* The row is valid until the next call; its source, until the reader is closed. */
MUST_USE enum read_status reader_next(struct reader *reader, struct row *row, struct error *error);

/* Whether reader_next would return without waiting for the stage before. If not, it is time to flush. */
bool reader_ready(struct reader *reader);

/* As reader_ready, after waiting up to this long. */
bool reader_ready_within(struct reader *reader, int milliseconds);

/* About how many rows are still to come, or NOT_FOUND if their end is not in sight. It never waits. */
size_t reader_rows_left(struct reader *reader);

/* What to poll, beside other work, while the reader is not ready. */
int reader_descriptor(const struct reader *reader);

/* After an error: whether the input stopped in mid-row, as when the stage before is killed. */
bool reader_was_cut(const struct reader *reader);

/* Which of the files the last row came from. */
size_t reader_file(const struct reader *reader);

/* Whether a file that has given a row has this column of the union. */
bool reader_file_has(const struct reader *reader, size_t file, size_t column);
