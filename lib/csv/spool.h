/* Rows put by to be read again: in memory while they are few, and then in a scratch file. */
#pragma once

#include "csv/row.h"

struct spool;

/* Borrows the header, and the sources of the rows. */
MUST_USE struct spool *spool_create(const struct header *header);
void spool_free(struct spool *spool); /* accepts NULL */

/* Where the next row will go; the first goes at 0. */
size_t spool_end(const struct spool *spool);

/* `file` is the caller's own note of where the row came from. Rows that find no room on disk stay in memory. */
void spool_add(struct spool *spool, const struct row *row, size_t file);

/* Reads the row at *place, and moves that on to the next. The row is valid until the spool is next used. */
MUST_USE bool spool_read(struct spool *spool, size_t *place, struct row *row, size_t *file, struct error *error);
