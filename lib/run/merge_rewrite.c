#include "run/merge_rewrite.h"

#include "base/file.h"
#include "base/hash.h"
#include "base/map.h"
#include "csv/columns.h"
#include "csv/writer.h"
#include "run/merge_ledger.h"

enum {
	COPIES_USED = 8 /* to fill a trial's blanks; any more are still checked against it */
};

struct rewrite {
	const char *path;
	const struct arrivals *arrivals;
	struct map copies; /* from an id and the number of a copy of it, to that arrival's place */

	struct arena *arena;
	struct header header;
	size_t id_column;
	const size_t *arrival_columns;
	const char **cells;
	struct ledger *ledger;
	struct writer *writer;
};

static bool index_copies(struct rewrite *rewrite, struct error *error)
{
	struct spool *spool = rewrite->arrivals->spool;
	const size_t id_column = header_find(rewrite->arrivals->header, "trial_id");
	struct row row;

	for (size_t place = 0, next = 0, file; id_column != NOT_FOUND && place < spool_end(spool); place = next) {
		if (!spool_read(spool, &next, &row, &file, error))
			return false;

		const uint64_t id = ledger_id(&row, id_column);

		for (size_t copy = 0; id && copy < COPIES_USED; copy++)
			if (map_add(&rewrite->copies, hash_mix(id, copy), place) == place)
				break;
	}
	return true;
}

static bool has_blanks(const struct row *row)
{
	for (size_t i = 0; i < row->header->count; i++)
		if (cell_is_missing(row->cells[i]))
			return true;
	return false;
}

/* The row's cells are rewrite->cells. Reading the spool may overwrite the text that they point at. */
static bool fill_blanks(struct rewrite *rewrite, const struct row *row, struct error *error)
{
	const uint64_t id = ledger_id(row, rewrite->id_column);
	struct row arrival;
	size_t place, file;

	for (size_t copy = 0;
	     id && has_blanks(row) && (place = map_find(&rewrite->copies, hash_mix(id, copy))) != NOT_FOUND; copy++) {
		for (size_t i = 0; i < rewrite->header.count; i++)
			rewrite->cells[i] = arena_text(rewrite->arena, rewrite->cells[i]);
		if (!spool_read(rewrite->arrivals->spool, &place, &arrival, &file, error))
			return false;
		for (size_t i = 0; i < rewrite->header.count; i++) {
			const size_t column = rewrite->arrival_columns[i];

			if (column != NOT_FOUND && cell_is_missing(row->cells[i]) &&
			    !cell_is_missing(arrival.cells[column]))
				rewrite->cells[i] = arrival.cells[column];
		}
	}
	return true;
}

static bool write_if_new(struct rewrite *rewrite, const struct row *given, const size_t *columns, size_t file,
			 struct error *error)
{
	const struct arena_mark mark = arena_mark(rewrite->arena);
	const struct row row = columns_arrange(&rewrite->header, columns, given, rewrite->cells);
	bool is_new = false;
	const bool ok = fill_blanks(rewrite, &row, error) && ledger_enter(rewrite->ledger, &row, file, &is_new, error);

	if (ok && is_new)
		writer_row(rewrite->writer, row.cells, row.header->count);
	arena_rewind(rewrite->arena, mark);
	return ok;
}

static bool write_old(struct rewrite *rewrite, struct reader *old, struct error *error)
{
	const size_t *columns = columns_locate(rewrite->arena, &rewrite->header, reader_header(old));
	enum read_status status;
	struct row row;

	while ((status = reader_next(old, &row, error)) == READ_ROW)
		if (!write_if_new(rewrite, &row, columns, 0, error))
			return false;
	return status == READ_END;
}

static bool write_arrivals(struct rewrite *rewrite, struct error *error)
{
	struct spool *spool = rewrite->arrivals->spool;
	struct row row;

	for (size_t place = 0, file; place < spool_end(spool);)
		if (!spool_read(spool, &place, &row, &file, error) ||
		    !write_if_new(rewrite, &row, rewrite->arrival_columns, 1 + file, error))
			return false;
	return true;
}

static bool write_union(void *context, int from, int to, struct error *error)
{
	struct rewrite *rewrite = context;
	const struct header *arriving = rewrite->arrivals->header;
	struct reader *old = from < 0 ? NULL : reader_open_descriptor(from, rewrite->path, error);

	if (from >= 0 && !old)
		return false;
	rewrite->header = old ? columns_unite(rewrite->arena, reader_header(old), arriving) : *arriving;
	rewrite->id_column = header_find(&rewrite->header, "trial_id");
	rewrite->arrival_columns = columns_locate(rewrite->arena, &rewrite->header, arriving);
	rewrite->cells = ARENA_NEW(rewrite->arena, const char *, rewrite->header.count);
	rewrite->ledger = ledger_create(&rewrite->header, NULL, 1 + rewrite->arrivals->files);
	rewrite->writer = writer_open(to, rewrite->path);
	writer_row(rewrite->writer, rewrite->header.names, rewrite->header.count);

	const bool ok = (!old || write_old(rewrite, old, error)) && write_arrivals(rewrite, error);

	/* Titles and notes above the header are not written again, and the user may have no other copy. */
	if (ok && old && reader_header(old)->line > 1)
		file_keep_original(rewrite->path);
	ledger_free(rewrite->ledger);
	reader_close(old);
	return writer_close(rewrite->writer, ok, error);
}

bool merge_rewrite(const char *path, const struct arrivals *arrivals, struct error *error)
{
	struct rewrite rewrite = { .path = path, .arrivals = arrivals, .arena = arena_create() };
	const bool ok = index_copies(&rewrite, error) && file_update(path, write_union, &rewrite, error);

	map_release(&rewrite.copies);
	arena_free(rewrite.arena);
	return ok;
}
