/* Rows kept in memory. */
#pragma once

#include "csv/reader.h"

struct table;

/* Copies the header. */
MUST_USE struct table *table_create(const struct header *header);
void table_free(struct table *table); /* accepts NULL */

/* A whole file. */
MUST_USE struct table *table_read(const char *path, struct error *error);

/*
 * Replaces the rows with the reader's next ones, for tools that stream in blocks: it waits for one, then takes those
 * that are ready, up to `limit` rows or a few megabytes. READ_END leaves the table empty.
 */
MUST_USE enum read_status table_refill(struct table *table, struct reader *reader, size_t limit, struct error *error);

/* Copies the row. */
void table_add(struct table *table, const struct row *row);

const struct header *table_header(const struct table *table);
size_t table_rows(const struct table *table);

/* Valid until the table is cleared or freed. */
struct row table_row(const struct table *table, size_t index);
