/* The table in one file: its header, and its records checked against that. Tools use reader.h. */
#pragma once

#include "csv/input.h"
#include "csv/row.h"

struct sheet;

/* Takes over the input but not its descriptor, and reads as far as the header. */
MUST_USE struct sheet *sheet_open(struct input input, bool is_exact, struct error *error);
void sheet_close(struct sheet *sheet); /* accepts NULL */

const struct header *sheet_header(const struct sheet *sheet);

/* Reads the next row ahead, and leaves the last one valid. Until that is taken, it gives the same status again. */
MUST_USE enum input_status sheet_advance(struct sheet *sheet, int wait, struct error *error);

/* Whether reading has run into the end of the input, and not just come to its last line end. */
bool sheet_is_spent(const struct sheet *sheet);

/* As reader_rows_left. */
size_t sheet_rows_left(struct sheet *sheet);

/* The row that sheet_advance got, valid until the next is taken. */
struct row sheet_take(struct sheet *sheet);
