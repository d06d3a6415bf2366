#include "cli/cli.h"
#include "model/annotate.h"

static const struct cli_tool tool = {
	.usage = "--model FILE [--maximize Y | --minimize Y | --target Y=V] [POINTS...]",
	.summary = "Add a model's predictions to points, and choose their actions.",
	.details = "Each output Y gets Y_pred, Y_sd (the model's doubt) and Y_noise (the scatter of one trial). A bool "
		   "also gets Y_prob, and a choice Y_prob_LEVEL. A cost C gets C_pred, and where trials have failed, "
		   "trial_failure is the chance of that.\n\n"
		   "Each row is answered before the next is awaited, so a program can keep predict running beside it.",
	.example = "hone sample --space space.csv -n 200 | hone predict --model model.csv --maximize goal",
};

static bool predict(const char *model_path, const struct annotate_settings *settings, struct cli_words files,
		    struct error *error)
{
	struct model *model = model_read(model_path, error);
	struct reader *reader = model ? reader_open_all(files.items, files.count, error) : NULL;
	struct writer *writer = writer_open_stdout();
	struct annotate_counts counts;
	const bool ok = reader && annotate(model, settings, reader, writer, &counts, error);

	if (ok && counts.incomplete)
		cli_note("%zu of %zu rows lack an input, and have no prediction", counts.incomplete, counts.rows);
	if (ok && counts.out_of_reach)
		cli_note("the target is out of reach in %zu of %zu rows, which have the nearest action instead",
			 counts.out_of_reach, counts.rows);
	reader_close(reader);
	model_free(model);
	return writer_close(writer, ok, error);
}

int main(int argc, char **argv)
{
	const char *model_path = NULL, *wishes[AIM_TARGET + 1] = { NULL };
	struct annotate_settings settings = { 0 };
	const struct cli_option options[] = {
		CLI_PATH('m', "model", &model_path, "the model, from train or errormap"),
		CLI_TEXT(0, "maximize", "Y", &wishes[AIM_MAXIMUM],
			 "set the actions for the most Y; for a choice, Y=LEVEL"),
		CLI_TEXT(0, "minimize", "Y", &wishes[AIM_MINIMUM], "set the actions for the least Y"),
		CLI_TEXT(0, "target", "Y=V", &wishes[AIM_TARGET],
			 "set the actions to bring Y to V, a value or a column; adds Y_reachable"),
		CLI_FLAG(0, "explore", &settings.explore, "vary the actions by the model's doubt"),
		CLI_SEED(&settings.seed),
		CLI_THREADS(&settings.threads),
		CLI_END,
	};
	const struct cli_words files = cli_parse(argc, argv, &tool, options);
	struct error error;

	for (enum aim aim = AIM_MAXIMUM; aim <= AIM_TARGET; aim++) {
		if (wishes[aim] && settings.wish)
			cli_usage_error("give only one of --maximize, --minimize and --target");
		if (wishes[aim]) {
			settings.wish = wishes[aim];
			settings.aim = aim;
		}
	}
	if (!model_path)
		cli_usage_error("--model is needed");
	if (settings.explore && !settings.wish)
		cli_usage_error("--explore goes with --maximize, --minimize or --target");
	return cli_finish(predict(model_path, &settings, files, &error), &error);
}
