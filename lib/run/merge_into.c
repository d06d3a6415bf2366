#include "run/merge.h"

#include "base/clock.h"
#include "run/merge_feed.h"
#include "run/merge_rewrite.h"

/* A row waits this long for others to be saved with, */
static const double GATHER_SECONDS = 0.1;
/* and this many times as long as the last save took, so that a large file is not rewritten all the time. */
static const double REST_PER_SAVE = 10;

enum {
	/* Only a stream that is far too fast to be trials leaves more than this in its pipe. */
	DRAIN_ROWS = 100000
};

struct intake {
	const char *path;
	struct feed feed;
	struct arrivals arrivals;
	size_t rows;
	size_t saved;	  /* the place in the spool up to which all is in the file */
	double due, rest; /* when the rows after that should be saved, and how long the next may wait */
};

bool merge_reads_pipe(const struct merge_settings *settings)
{
	return feed_version(settings) == 0;
}

static bool has_unsaved(const struct intake *intake)
{
	return intake->saved < spool_end(intake->arrivals.spool);
}

static bool save(struct intake *intake, struct error *error)
{
	const double start = clock_seconds();

	if (!merge_rewrite(intake->path, &intake->arrivals, error))
		return false;
	intake->saved = spool_end(intake->arrivals.spool);
	intake->rest = GATHER_SECONDS + REST_PER_SAVE * (clock_seconds() - start);
	return true;
}

/* Whether the pipe has run dry, and stays so until the unsaved rows have waited long enough. */
static bool is_time_to_save(struct intake *intake)
{
	if (!has_unsaved(intake) || reader_ready(intake->feed.reader))
		return false;

	const int left = clock_milliseconds_until(intake->due);

	return !left || !reader_ready_within(intake->feed.reader, left);
}

static enum read_status take_row(struct intake *intake, struct error *error)
{
	struct row row;
	const enum read_status status = feed_next(&intake->feed, &row, error);

	if (status != READ_ROW)
		return status;
	if (!has_unsaved(intake))
		intake->due = clock_seconds() + intake->rest;
	spool_add(intake->arrivals.spool, &row, reader_file(intake->feed.reader));
	intake->rows++;
	return READ_ROW;
}

/* Writes out what is not saved, with what is still in the pipe: the stage before takes that for delivered. */
static void rescue_rows(struct intake *intake, struct writer *rescue)
{
	struct error secondary;
	struct row row;

	for (size_t i = 0; i < DRAIN_ROWS && reader_ready(intake->feed.reader); i++)
		if (take_row(intake, &secondary) != READ_ROW)
			break;
	if (has_unsaved(intake))
		writer_row(rescue, intake->feed.header.names, intake->feed.header.count);
	for (size_t file;
	     has_unsaved(intake) && spool_read(intake->arrivals.spool, &intake->saved, &row, &file, &secondary);)
		writer_row(rescue, row.cells, row.header->count);
}

/* `rescue` is NULL if the rows can all be read again. */
static bool take_all(struct intake *intake, struct writer *rescue, struct error *error)
{
	enum read_status status;
	bool ok = true;

	while (ok && (status = take_row(intake, error)) == READ_ROW) {
		if (!feed_check_held(intake->rows, spool_end(intake->arrivals.spool), error))
			return false;
		ok = !is_time_to_save(intake) || save(intake, error);
	}
	if (status == READ_END && ((intake->rows && !has_unsaved(intake)) || save(intake, error)))
		return true;
	if (!rescue || !has_unsaved(intake))
		return false;

	/* A bad table changes nothing more, but one that was only cut short is good up to the cut. */
	if (status == READ_ERROR && reader_was_cut(intake->feed.reader) && save(intake, &(struct error){ 0 })) {
		error_prefix(error, "the whole rows are saved in %s, but the last was cut short", intake->path);
		return false;
	}
	rescue_rows(intake, rescue);
	error_prefix(error, "the rows above are not saved in %s", intake->path);
	return false;
}

bool merge_into(const struct merge_settings *settings, const char *path, struct writer *rescue, struct error *error)
{
	struct arena *arena = arena_create();
	struct intake intake = { .path = path, .rest = GATHER_SECONDS };
	bool ok = feed_open(&intake.feed, arena, settings, error);

	if (ok) {
		intake.arrivals =
			(struct arrivals){ &intake.feed.header, spool_create(&intake.feed.header), intake.feed.files };
		ok = take_all(&intake, merge_reads_pipe(settings) ? rescue : NULL, error);
	}
	spool_free(intake.arrivals.spool);
	reader_close(intake.feed.reader);
	arena_free(arena);
	return ok;
}
