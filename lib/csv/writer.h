/*
 * Writes comma CSV with LF, and only whole rows. Adding cells cannot fail: a failed write is remembered and
 * reported by writer_flush and writer_close. A reader that has left shows as error->reader_left.
 */
#pragma once

#include "base/buffer.h"
#include "csv/row.h"

struct writer;

/* Borrows the descriptor. `name` names it in messages. */
MUST_USE struct writer *writer_open(int descriptor, const char *name);
MUST_USE struct writer *writer_open_stdout(void);

/* Appends to the buffer, which it borrows. */
MUST_USE struct writer *writer_open_buffer(struct buffer *buffer);

void writer_text(struct writer *writer, const char *text);
void writer_number(struct writer *writer, double value); /* blank unless finite */
void writer_end_row(struct writer *writer);

/* A whole row of text. */
void writer_row(struct writer *writer, const char *const *cells, size_t count);

/* Whole rows that another writer has put in a buffer. */
void writer_rows(struct writer *writer, const struct buffer *rows);

/* False once a write has failed: an endless loop should then stop and close. */
bool writer_ok(const struct writer *writer);

MUST_USE bool writer_flush(struct writer *writer, struct error *error);

/*
 * Flushes the whole rows and frees the writer, as the last step of work whose outcome so far is `ok`. Returns whether
 * all went well; the first error is the one that is kept.
 */
MUST_USE bool writer_close(struct writer *writer, bool ok, struct error *error);
