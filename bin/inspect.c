#include "score/inspect.h"
#include "cli/cli.h"

static const struct cli_tool tool = {
	.usage = "--model FILE [--part NAME]",
	.summary = "Print what a model knows of itself.",
	.details = "The scores come from cross-validation on the training rows, and cost no trials. Where those rows "
		   "were picked for being hard, fresh points usually score better; only test can tell.",
	.example = "hone inspect --model model.csv --part inputs",
};

static bool inspect(const char *model_path, size_t part, struct error *error)
{
	struct model *model = model_read(model_path, error);
	struct writer *writer = writer_open_stdout();
	const bool ok = model;

	if (ok)
		inspect_write(model, part, writer);
	model_free(model);
	return writer_close(writer, ok, error);
}

int main(int argc, char **argv)
{
	const char *model_path = NULL;
	size_t part = 0;
	const struct cli_option options[] = {
		CLI_PATH('m', "model", &model_path, "the model, from train or errormap"),
		CLI_CHOICE('p', "part", &part, inspect_part_name, "which table to print"),
		CLI_END,
	};
	struct error error;

	if (cli_parse(argc, argv, &tool, options).count || !model_path)
		cli_usage_error("name the model with --model, and nothing else");
	return cli_finish(inspect(model_path, part, &error), &error);
}
