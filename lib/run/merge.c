#include "run/merge.h"

#include "base/random.h"
#include "csv/spool.h"
#include "run/merge_feed.h"
#include "run/merge_ledger.h"

#include <math.h>

struct stream {
	struct feed feed;
	struct ledger *ledger;
	struct writer *writer;
	struct row row; /* the next, if the status says so */
	enum read_status status;
};

static bool write_if_new(struct stream *stream, const struct row *row, size_t file, struct error *error)
{
	bool is_new;

	if (!ledger_enter(stream->ledger, row, file, &is_new, error))
		return false;
	if (is_new)
		writer_row(stream->writer, row->cells, row->header->count);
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
	writer_row(stream->writer, stream->feed.header.names, stream->feed.header.count);
	if (!advance(stream, error) || (settings->keep < 1 && !thin_first_table(stream, settings, error)))
		return false;
	while (stream->status == READ_ROW)
		if (!write_if_new(stream, &stream->row, reader_file(stream->feed.reader), error) ||
		    !advance(stream, error))
			return false;
	return true;
}

bool merge_stream(const struct merge_settings *settings, struct writer *writer, struct error *error)
{
	struct arena *arena = arena_create();
	struct stream stream = { .writer = writer };
	bool ok = feed_open(&stream.feed, arena, settings, error);

	if (ok) {
		stream.ledger = ledger_create(&stream.feed.header, stream.feed.reader, stream.feed.files);
		ok = write_union(&stream, settings, error);
	}
	ledger_free(stream.ledger);
	reader_close(stream.feed.reader);
	arena_free(arena);
	return ok;
}
