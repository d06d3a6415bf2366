#include "score/test.h"

#include "score/marks.h"

#include <math.h>
#include <string.h>

enum {
	BLOCK_ROWS = 4096,
	OPENING_ROWS = 1000 /* the most that are held back, to learn the outputs' types or spreads */
};

/* Sets the tolerance of the output that the text names, or of every number that has none. */
static bool set_tolerance(struct arena *arena, struct source *source, const char *text, struct error *error)
{
	char *name = arena_text(arena, text), *equals = strrchr(name, '=');
	bool used = false;
	double tolerance;

	if (!number_parse(equals ? equals + 1 : text, &tolerance) || tolerance < 0)
		return FAIL(error, "--tolerance %s: write a number that is not negative, or OUTPUT=NUMBER", text);
	if (equals)
		*equals = '\0';
	for (size_t i = 0; i < source->output_count; i++) {
		struct score *score = &source->scores[i];

		if (score->kind == SCORE_NUMBER &&
		    (equals ? name_equal(name, score->output) : isnan(score->tolerance))) {
			score->tolerance = tolerance;
			used = true;
		}
	}
	return used || !equals ||
	       FAIL(error, "--tolerance %s: no output that is a number is called '%s'; check its name", text, name);
}

static bool fit_settings_to(struct arena *arena, struct source *source, const struct test_settings *settings,
			    struct error *error)
{
	for (size_t i = 0; i < settings->tolerance_count; i++)
		if (!set_tolerance(arena, source, settings->tolerances[i], error))
			return false;
	for (size_t i = 0; i < settings->requirement_count; i++)
		if (!requirement_fits(&settings->requirements[i], source->scores, source->output_count, error))
			return false;
	return true;
}

/* Adds the reader's next row, if there is one. */
static enum read_status hold_row(struct table *rows, struct reader *reader, struct error *error)
{
	struct row row;
	const enum read_status status = reader_next(reader, &row, error);

	if (status == READ_ROW)
		table_add(rows, &row);
	return status;
}

static struct source *open_source(struct arena *arena, const struct test_settings *settings, struct reader *reader,
				  struct table *rows, struct error *error)
{
	const struct header *header = reader_header(reader);
	enum read_status status = READ_ROW;

	if (settings->success)
		return source_of_success(arena, settings->success, header, error);
	if (settings->model)
		return source_of_model(arena, settings->model, header, settings->threads, error);
	while (status == READ_ROW && !settings->space && table_rows(rows) < OPENING_ROWS &&
	       !source_types_shown(arena, rows))
		status = hold_row(rows, reader, error);
	return status == READ_ERROR ? NULL : source_of_columns(arena, settings->space, header, rows, error);
}

static bool mark_all(struct marker *marker, const struct test_settings *settings, struct reader *reader,
		     struct table *rows, struct writer *writer, struct error *error)
{
	enum read_status status = READ_ROW;
	size_t silent_rows = 0;

	while (status == READ_ROW && marker_needs_spread(marker) && table_rows(rows) < OPENING_ROWS)
		status = hold_row(rows, reader, error);
	if (status != READ_ERROR && !settings->summary)
		marker_write_header(marker, writer);
	while (status != READ_ERROR) {
		const bool writing = !settings->summary && writer_ok(writer);

		if (!marker_mark(marker, rows, writing ? writer : NULL, error))
			return false;
		silent_rows += writing ? 0 : table_rows(rows);
		if (silent_rows > TEST_MOST_SILENT_ROWS)
			return FAIL(error, "%s: more than %d rows; if they come from hone sample, give it -n",
				    reader_header(reader)->source, TEST_MOST_SILENT_ROWS);
		if (writing && (!writer_ok(writer) || !reader_ready(reader)) && !writer_flush(writer, error) &&
		    !(error->reader_left && settings->requirement_count))
			return false;
		if (status == READ_END)
			return true;
		status = table_refill(rows, reader, BLOCK_ROWS, error);
	}
	return false;
}

static bool test_with(struct arena *arena, const struct test_settings *settings, struct reader *reader,
		      struct table *rows, struct writer *writer, struct test_result *result, struct error *error)
{
	struct source *source = open_source(arena, settings, reader, rows, error);

	if (!source || !fit_settings_to(arena, source, settings, error))
		return false;

	struct marker *marker = marker_create(arena, source, reader_header(reader));

	if (!mark_all(marker, settings, reader, rows, writer, error))
		return false;
	*result = (struct test_result){ source->scores, source->output_count, source->trained_on, source->failed,
					marker_unscored(marker) - source->trained_on - source->failed };
	if (settings->summary)
		summary_write_header(writer);
	for (size_t i = 0; settings->summary && i < source->output_count; i++)
		summary_write(writer, &source->scores[i], settings->seed);
	return true;
}

bool test_trials(struct arena *arena, const struct test_settings *settings, struct reader *reader,
		 struct writer *writer, struct test_result *result, struct error *error)
{
	struct table *rows = table_create(reader_header(reader));
	const bool ok = test_with(arena, settings, reader, rows, writer, result, error);

	table_free(rows);
	return ok;
}
