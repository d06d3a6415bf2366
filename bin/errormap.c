#include "score/errormap.h"
#include "cli/cli.h"
#include "cli/meter.h"
#include "model/model.h"

#include <stdio.h>

static const struct cli_tool tool = {
	.usage = "--space FILE [--explain] [TESTED...]",
	.summary = "Learn where a model's misses fall.",
	.details =
		"Reads rows that hone test has marked, and writes a model of `miss` over the inputs, never the "
		"actions; where no tolerance was given, of `error_size`. hone filter keeps candidates by it, and hone "
		"predict gives miss_prob or error_size_pred.\n\n"
		"--explain prints the worst regions instead: their ranges, share of the tests and miss rate, and "
		"whether more data would help. A region is shown only if shuffled misses match it at most once in a "
		"hundred times.",
	.example = "hone test --success goal < trials.csv | hone errormap --space space.csv > misses.csv",
};

static bool write_map(const struct tested *tested, struct fit_settings settings, struct error *error)
{
	struct meter *meter = meter_start("learning the misses");

	settings.progress = meter_progress(meter);

	struct model *model = model_fit(tested->trials, &settings);
	struct writer *writer = writer_open_stdout();

	meter_finish(meter);
	model_write(model, writer);
	model_free(model);
	return writer_close(writer, true, error);
}

static bool print_regions(const struct tested *tested, uint64_t seed, struct error *error)
{
	struct buffer text = { 0 };

	errormap_explain(tested, seed, &text);

	const bool ok = fputs(text.bytes, stdout) >= 0 || FAIL_SYSTEM(error, "cannot write stdout");

	buffer_release(&text);
	return ok;
}

static bool errormap(const char *space_path, struct cli_words files, bool explain, struct fit_settings settings,
		     struct error *error)
{
	struct arena *arena = arena_create();
	const struct space *space = space_read(arena, space_path, error);
	struct reader *reader = space ? reader_open_all(files.items, files.count, error) : NULL;
	struct tested tested = { 0 };
	const bool ok = reader && tested_read(&tested, arena, space, reader, explain, error) &&
			(explain ? print_regions(&tested, settings.seed, error) : write_map(&tested, settings, error));

	if (ok && tested.trials->skipped)
		cli_note("left out %zu rows that have no score or lack an input", tested.trials->skipped);
	tested_release(&tested);
	reader_close(reader);
	arena_free(arena);
	return ok;
}

int main(int argc, char **argv)
{
	const char *space_path = NULL;
	bool explain = false;
	struct fit_settings settings = { .kind = MODEL_OF_MISSES };
	const struct cli_option options[] = {
		CLI_PATH('s', "space", &space_path, "the inputs and outputs"),
		CLI_CHOICE('l', "learner", &settings.learner, model_learner_name, "what learns the map"),
		CLI_FLAG(0, "explain", &explain, "print the worst regions in words, instead of the map"),
		CLI_SEED(&settings.seed),
		CLI_THREADS(&settings.threads),
		CLI_END,
	};
	const struct cli_words files = cli_parse(argc, argv, &tool, options);
	struct error error;

	if (!space_path)
		cli_usage_error("--space is needed, to tell the inputs from the other columns");
	return cli_finish(errormap(space_path, files, explain, settings, &error), &error);
}
