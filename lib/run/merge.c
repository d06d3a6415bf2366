#include "run/merge.h"

#include "base/random.h"
#include "csv/spool.h"
#include "run/merge_feed.h"
#include "run/merge_ledger.h"

#include <math.h>
#include <unistd.h>

struct stream {
	struct feed feed;
	struct ledger *ledger;
	struct writer *writer;
	struct row row; /* the next, if the status says so */
	enum read_status status;
	size_t rows, written; /* of the union, header and all: those found in this pass, and those that are out */
	bool was_stumped;
};

static void write_row(struct stream *stream, const char *const *cells)
{
	if (stream->rows++ < stream->written)
		return;
	writer_row(stream->writer, cells, stream->feed.header.count);
	stream->written++;
}

static bool write_if_new(struct stream *stream, const struct row *row, size_t file, struct error *error)
{
	bool is_new;

	if (!ledger_enter(stream->ledger, row, file, &is_new, error))
		return false;
	if (is_new)
		write_row(stream, row->cells);
	return true;
}

/* Knuth's selection sampling: exactly the share that was asked for, in the order it came. */
static bool write_share(struct stream *stream, struct spool *spool, size_t rows, const struct merge_settings *settings,
			struct error *error)
{
	struct random random = random_stream(settings->seed, 0);
	size_t wanted = (size_t)round(settings->keep * (double)rows), place = 0, file;
	struct row row;

	for (size_t left = rows; wanted; left--) {
		if (!spool_read(spool, &place, &row, &file, error))
			return false;
		if (random_below(&random, left) >= wanted)
			continue;
		wanted--;
		if (!write_if_new(stream, &row, file, error))
			return false;
	}
	return true;
}

static bool thin_first_table(struct stream *stream, const struct merge_settings *settings, struct error *error)
{
	struct spool *spool = spool_create(&stream->feed.header);
	size_t rows = 0;
	bool ok = true;

	while (ok && stream->status == READ_ROW && reader_file(stream->feed.reader) == 0) {
		spool_add(spool, &stream->row, 0);
		stream->status = feed_next(&stream->feed, &stream->row, error);
		ok = feed_check_held(++rows, spool_end(spool), error);
	}
	ok = ok && stream->status != READ_ERROR && write_share(stream, spool, rows, settings, error);
	spool_free(spool);
	return ok;
}

static bool advance(struct stream *stream, struct error *error)
{
	if ((!writer_ok(stream->writer) || !reader_ready(stream->feed.reader)) && !writer_flush(stream->writer, error))
		return false;
	stream->status = feed_next(&stream->feed, &stream->row, error);
	return stream->status != READ_ERROR;
}

static bool write_union(struct stream *stream, const struct merge_settings *settings, struct error *error)
{
	write_row(stream, stream->feed.header.names);
	if (!advance(stream, error) || (settings->keep < 1 && !thin_first_table(stream, settings, error)))
		return false;
	while (stream->status == READ_ROW)
		if (!write_if_new(stream, &stream->row, reader_file(stream->feed.reader), error) ||
		    !advance(stream, error))
			return false;
	return true;
}

static bool make_pass(struct stream *stream, const struct merge_settings *settings, bool forgets_rows,
		      struct error *error)
{
	struct arena *arena = arena_create();
	bool ok = feed_open(&stream->feed, arena, settings, error);

	if (ok) {
		stream->rows = 0;
		stream->ledger = ledger_create(&stream->feed.header, stream->feed.reader, stream->feed.files);
		if (forgets_rows)
			ledger_forget_rows(stream->ledger);
		ok = write_union(stream, settings, error);
		stream->was_stumped = ledger_was_stumped(stream->ledger);
		ledger_free(stream->ledger);
	}
	reader_close(stream->feed.reader);
	arena_free(arena);
	return ok;
}

/* Rows are kept only to compare those with one id. Files can be read again if that need arises, and mostly it does not.
 */
bool merge_stream(const struct merge_settings *settings, struct writer *writer, struct error *error)
{
	const uint64_t version = feed_version(settings);
	const off_t stdin_start = lseek(STDIN_FILENO, 0, SEEK_CUR);
	struct stream stream = { .writer = writer };
	const bool ok = make_pass(&stream, settings, version != 0, error);

	if (!stream.was_stumped)
		return ok;
	if (feed_version(settings) != version)
		return FAIL(error, "a table changed while it was being read; merge them again");
	if (stdin_start >= 0)
		lseek(STDIN_FILENO, stdin_start, SEEK_SET);
	return make_pass(&stream, settings, false, error);
}
