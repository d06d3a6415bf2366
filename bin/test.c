/* hone test: score predictions or a policy on trials that the model has not seen. */
#include "score/test.h"
#include "cli/cli.h"
#include "model/model.h"

#include <math.h>

static const struct cli_tool tool = {
	.usage = "[OPTIONS] [TRIALS...]",
	.summary = "Score a model, ready predictions or a policy on trials.",
	.details = "Adds Y_error (predicted less measured) for each number, miss (1 or 0: a wrong class, or an error "
		   "past the tolerance) and error_size. Without --model or --success it scores the table's Y_pred "
		   "columns. Rows that the model was trained on are not scored.\n\n"
		   "The metrics are rmse, mae, r2, coverage, accuracy, log_loss, success, miss_rate and rows. The "
		   "exit status is 1 if a requirement is not met.",
	.example = "hone test --model model.csv --summary --require 'rmse<0.1' fresh.csv",
};

struct request {
	const char *model_path, *space_path;
	struct cli_words files, tolerances, requirements;
	size_t look;
	struct test_settings settings;
};

static void note_unscored(size_t rows, const char *cause)
{
	if (rows)
		cli_note("did not score %zu row%s %s", rows, rows == 1 ? "" : "s", cause);
}

static bool judge(const struct requirement *requirement, const struct score *score, size_t look)
{
	const double figure = requirement_figure(requirement, score, look);

	if (requirement_met(requirement, figure))
		return true;
	if (!isfinite(figure))
		cli_note("%s is not met: %zu scored rows of %s cannot show it", requirement->text, score->rows,
			 score->output);
	else
		cli_note("%s is not met: on %zu rows the %s of %s %s %.4g", requirement->text, score->rows,
			 metric_name(requirement->metric), score->output, look ? "may still be" : "is", figure);
	return false;
}

static bool report(const struct request *request, const struct test_result *result)
{
	const struct requirement *requirements = request->settings.requirements;
	bool met = true;

	note_unscored(result->trained_on, "that the model was trained on");
	note_unscored(result->failed, "where the trial failed");
	note_unscored(result->incomplete, "with a missing input, result or prediction");
	for (size_t i = 0; i < request->requirements.count; i++)
		for (size_t output = 0; output < result->score_count; output++)
			if (requirement_concerns(&requirements[i], &result->scores[output]))
				met &= judge(&requirements[i], &result->scores[output], request->look);
	return met;
}

static bool prepare(struct arena *arena, struct request *request, struct model **model, struct error *error)
{
	struct test_settings *settings = &request->settings;
	struct requirement *requirements = ARENA_NEW(arena, struct requirement, request->requirements.count);

	settings->tolerances = request->tolerances.items;
	settings->tolerance_count = request->tolerances.count;
	settings->requirements = requirements;
	settings->requirement_count = request->requirements.count;
	for (size_t i = 0; i < request->requirements.count; i++)
		if (!requirement_parse(arena, request->requirements.items[i], &requirements[i], error))
			return false;
	if (request->space_path && !(settings->space = space_read(arena, request->space_path, error)))
		return false;
	return !request->model_path || (settings->model = *model = model_read(request->model_path, error));
}

static bool test(struct request *request, bool *met, struct error *error)
{
	struct arena *arena = arena_create();
	struct writer *writer = writer_open_stdout();
	struct model *model = NULL;
	struct reader *reader = NULL;
	struct test_result result;
	const bool ok = prepare(arena, request, &model, error) &&
			(reader = reader_open_all(request->files.items, request->files.count, error)) &&
			test_trials(arena, &request->settings, reader, writer, &result, error);
	const bool written = writer_close(writer, ok, error);

	*met = !ok || report(request, &result);
	reader_close(reader);
	model_free(model);
	arena_free(arena);
	return written;
}

int main(int argc, char **argv)
{
	struct request request = { 0 };
	const struct cli_option options[] = {
		CLI_PATH('m', "model", &request.model_path, "score this model's predictions"),
		CLI_PATH('s', "space", &request.space_path, "the outputs and their types, for ready predictions"),
		CLI_TEXT(0, "success", "Y[=VALUE]", &request.settings.success,
			 "score a policy: a trial is a miss unless Y is true, or is VALUE"),
		CLI_LIST('t', "tolerance", "[Y=]T", &request.tolerances, "the largest error that is not a miss"),
		CLI_FLAG(0, "summary", &request.settings.summary, "print the metrics with 95% intervals, not the rows"),
		CLI_LIST('r', "require", "TEST", &request.requirements, "such as 'rmse<0.1' or 'Y:success>0.95'"),
		CLI_COUNT(0, "look", &request.look, 1, 1e6,
			  "this is look N of many: judge at a bound, so that all together err at most 5% of the time"),
		CLI_FIXED_SEED(&request.settings.seed, "for the bootstrap (default: 0)"),
		CLI_THREADS(&request.settings.threads),
		CLI_END,
	};
	struct error error;
	bool met;

	request.files = cli_parse(argc, argv, &tool, options);
	if (request.look && request.requirements.count == 0)
		cli_usage_error("--look needs a --require to judge");

	const int status = cli_finish(test(&request, &met, &error), &error);

	return status == CLI_YES && !met ? CLI_NO : status;
}
