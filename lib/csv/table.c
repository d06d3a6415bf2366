#include "csv/table.h"

#include "base/arena.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>

enum {
	REFILL_BYTES = 4 << 20,
	WHOLE_GIGABYTES = 2
};

struct table {
	struct arena *arena;
	struct arena_mark empty;
	struct header header;
	struct row *rows;
	size_t count, capacity, bytes;
};

struct table *table_create(const struct header *header)
{
	struct table *table = memory_new(1, sizeof(*table));

	table->arena = arena_create();

	const char **names = ARENA_NEW(table->arena, const char *, header->count);

	for (size_t i = 0; i < header->count; i++)
		names[i] = arena_text(table->arena, header->names[i]);
	table->header = (struct header){ arena_text(table->arena, header->source ? header->source : ""), header->line,
					 header->count, names };
	table->empty = arena_mark(table->arena);
	return table;
}

void table_free(struct table *table)
{
	if (!table)
		return;
	arena_free(table->arena);
	free(table->rows);
	free(table);
}

/* Rows from one file share one copy of its name. */
static const char *keep_source(struct table *table, const char *source)
{
	const char *last = table->count ? table->rows[table->count - 1].source : table->header.source;

	return !source || !strcmp(source, last) ? last : arena_text(table->arena, source);
}

void table_add(struct table *table, const struct row *row)
{
	const size_t columns = table->header.count;
	size_t bytes = columns * (sizeof(char *) + 1);

	for (size_t i = 0; i < columns; i++)
		bytes += strlen(row->cells[i]);

	const char **cells = arena_take(table->arena, bytes, 1);
	char *text = (char *)(cells + columns);

	for (size_t i = 0; i < columns; i++) {
		cells[i] = text;
		text = stpcpy(text, row->cells[i]) + 1;
	}

	const struct row kept = { &table->header, keep_source(table, row->source), row->line, cells };

	table->rows = memory_reserve(table->rows, &table->capacity, table->count + 1, sizeof(*table->rows));
	table->rows[table->count++] = kept;
	table->bytes += bytes;
}

static void table_clear(struct table *table)
{
	arena_rewind(table->arena, table->empty);
	table->count = table->bytes = 0;
}

static bool check_room(const struct table *table, const struct row *row, struct error *error)
{
	return (table->bytes + table->count * sizeof(*row)) >> 30 < WHOLE_GIGABYTES ||
	       FAIL(error, "%s, line %zu: over the limit of %d GB for a table that is held whole; is it endless?",
		    row->source, row->line, WHOLE_GIGABYTES);
}

struct table *table_read(const char *path, struct error *error)
{
	struct reader *reader = reader_open(path, error);

	if (!reader)
		return NULL;

	struct table *table = table_create(reader_header(reader));
	struct row row;
	enum read_status status;

	while ((status = reader_next(reader, &row, error)) == READ_ROW && check_room(table, &row, error))
		table_add(table, &row);
	reader_close(reader);
	if (status == READ_END)
		return table;
	table_free(table);
	return NULL;
}

enum read_status table_refill(struct table *table, struct reader *reader, size_t limit, struct error *error)
{
	struct row row;
	enum read_status status;

	table_clear(table);
	while ((status = reader_next(reader, &row, error)) == READ_ROW) {
		table_add(table, &row);
		if (table->count >= limit || table->bytes >= REFILL_BYTES || !reader_ready(reader))
			break;
	}
	/* The rows before a bad one are handed on; the reader gives the same error again. */
	return table->count ? READ_ROW : status;
}

const struct header *table_header(const struct table *table)
{
	return &table->header;
}

size_t table_rows(const struct table *table)
{
	return table->count;
}

struct row table_row(const struct table *table, size_t index)
{
	return table->rows[index];
}
