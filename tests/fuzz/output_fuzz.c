/* Whatever a trial prints, and in whatever pieces, it gives the same results, in a row that the next stage can read. */
#include "fuzz/fuzz.h"
#include "run/answer.h"
#include "run/printout.h"
#include "run/results.h"

static const char SPACE[] = "name,role,type,min,max\nx,input,real,0,1\n"
			    "y,output,real,,\ngoal,output,bool,,\nkind,output,choice,,\nwear,cost,real,,\n";
static const struct header POINTS = { .source = "points", .count = 1, .names = (const char *const[]){ "x" } };

static bool read_answer(const struct space *space, const char *bytes, size_t length, size_t piece,
			struct fields *results)
{
	struct answer *answer = answer_create(space);

	for (size_t at = 0; at < length; at += piece)
		answer_feed(answer, bytes + at, size_min(piece, length - at));

	const bool ok = answer_finish(answer, results);

	answer_free(answer);
	return ok;
}

static void check_row(struct results *results, const struct trial *trial)
{
	struct buffer written = { 0 };
	struct writer *writer = writer_open_buffer(&written);
	struct error error;
	struct row row;

	results_write_header(results, writer);
	results_write_row(results, trial, writer);
	fuzz_require(writer_close(writer, true, &error), error.message);

	struct reader *reader = reader_open_text(written.bytes, written.length, "results", &error);

	fuzz_require(reader && reader_next(reader, &row, &error) == READ_ROW, "the trial's row can be read");
	fuzz_require(reader_next(reader, &row, &error) == READ_END, "a trial has one row");
	reader_close(reader);
	buffer_release(&written);
}

static void report(struct arena *arena, const struct space *space, struct trial *trial)
{
	const struct run_settings settings = { .space = space };
	struct error error;
	struct results *results = results_create(arena, &settings, &POINTS, &error);

	trial->source = POINTS.source;
	fields_add_text(&trial->point, "0.5");
	if (results_judge(results, trial, &error))
		check_row(results, trial);
}

static void try_command(struct arena *arena, const struct space *space, const char *bytes, size_t length)
{
	struct trial trial = { .status = TRIAL_OK };
	struct fields pieced = { 0 };
	const bool ok = read_answer(space, bytes, length, length, &trial.results);

	fuzz_require(
		read_answer(space, bytes, length, 3, &pieced) == ok && pieced.count == trial.results.count &&
			(!pieced.count || !memcmp(pieced.text.bytes, trial.results.text.bytes, pieced.text.length)),
		"the pieces make no difference");
	if (ok)
		report(arena, space, &trial);
	trial_release(&trial);
	fields_release(&pieced);
}

/* Each line that splits is taken for an answer, under the names that the space asks for. */
static void try_stream(struct arena *arena, const struct space *space, const char *bytes, size_t length)
{
	struct printout printout = { .is_table = true };

	while (printout_next(&printout, &bytes, &length) || printout_last(&printout)) {
		if (!printout_split(&printout))
			continue;

		struct trial trial = { .status = TRIAL_OK };

		for (size_t i = 0; i < size_min(printout.cells.count, space->count - 1); i++)
			pairs_add(&trial.results, space->variables[1 + i].name, printout.cells.cells[i]);
		report(arena, space, &trial);
		trial_release(&trial);
	}
	printout_release(&printout);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	struct arena *arena = arena_create();
	struct error error;
	const struct space *space = space_parse(arena, SPACE, "space", &error);

	fuzz_require(space, error.message);
	try_command(arena, space, (const char *)bytes, length);
	try_command(arena, NULL, (const char *)bytes, length);
	try_stream(arena, space, (const char *)bytes, length);
	arena_free(arena);
	return 0;
}
