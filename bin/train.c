#include "cli/cli.h"
#include "cli/meter.h"
#include "model/account.h"

static const struct cli_tool tool = {
	.usage = "(--space FILE | --output NAME...) [TRIALS...]",
	.summary = "Fit a model to trials.",
	.details = "The model learns each output and its noise, and from failed trials too, the cost and the chance of "
		   "failing. Without a space file the inputs are all the other columns, or those given with --input.",
	.example = "hone train --space space.csv < trials.csv > model.csv",
};

struct request {
	const char *space_path, *pool_path;
	struct cli_words outputs, inputs, files;
	bool quiet, explain;
	struct fit_settings settings;
};

static struct trials *load(struct arena *arena, const struct request *request, struct error *error)
{
	const struct space_hints hints = { request->outputs.items, request->inputs.items, request->outputs.count,
					   request->inputs.count, request->pool_path };
	struct space *space = request->space_path ? space_read(arena, request->space_path, error) : NULL;
	struct reader *reader = space || !request->space_path
					? reader_open_all(request->files.items, request->files.count, error)
					: NULL;
	struct trials *trials = NULL;

	if (reader)
		trials = space ? trials_read(arena, space, reader, error) : trials_infer(arena, &hints, reader, error);
	reader_close(reader);
	return trials;
}

static void fit(struct arena *arena, struct request *request, const struct trials *trials, struct writer *writer)
{
	struct meter *meter = meter_start("training");

	request->settings.progress = meter_progress(meter);
	request->settings.only_to_write = !request->explain;

	struct model *model = model_fit(trials, &request->settings);

	meter_finish(meter);
	model_write(model, writer);
	if (!request->quiet)
		cli_note("%s", account_of_training(arena, model, trials));
	if (request->explain)
		cli_note("%s", account_of_model(arena, model));
	model_free(model);
}

static bool train(struct request *request, struct error *error)
{
	struct arena *arena = arena_create();
	struct trials *trials = load(arena, request, error);
	struct writer *writer = writer_open_stdout();
	const bool ok = trials;

	if (ok)
		fit(arena, request, trials, writer);
	trials_free(trials);
	arena_free(arena);
	return writer_close(writer, ok, error);
}

int main(int argc, char **argv)
{
	struct request request = { 0 };
	const struct cli_option options[] = {
		CLI_PATH('s', "space", &request.space_path, "the inputs and outputs"),
		CLI_LIST('o', "output", "NAME", &request.outputs, "a column to predict, where there is no space file"),
		CLI_LIST('i', "input", "NAME", &request.inputs, "a column to predict it from"),
		CLI_PATH(0, "pool", &request.pool_path, "untried points, for the levels and ranges not seen yet"),
		CLI_CHOICE('l', "learner", &request.settings.learner, model_learner_name, "what to fit"),
		CLI_FLAG('e', "explain", &request.explain,
			 "say which members carry the weight and which inputs matter"),
		CLI_FLAG('q', "quiet", &request.quiet, "do not say which columns and rows were used"),
		CLI_SEED(&request.settings.seed),
		CLI_THREADS(&request.settings.threads),
		CLI_END,
	};
	struct error error;

	request.files = cli_parse(argc, argv, &tool, options);
	if (!request.space_path == !request.outputs.count)
		cli_usage_error("give either --space FILE or --output NAME");
	if (request.space_path && (request.inputs.count || request.pool_path))
		cli_usage_error("--input and --pool go with --output; a space file names its own inputs and levels");
	return cli_finish(train(&request, &error), &error);
}
