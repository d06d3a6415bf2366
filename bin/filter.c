#include "pick/filter.h"
#include "cli/cli.h"

#include <math.h>

static const struct cli_tool tool = {
	.usage = "(--model FILE [--by RULE] | --by COLUMN | --space FILE) -n N [CANDIDATES...]",
	.summary = "Keep the candidates that are most worth trying.",
	.details = "With a model the rule is gain, unless --by names another: variance, variance-cost or "
		   "variance-noise, which are those of Mahjourian and Stone (2011), or random. Gain weighs what a "
		   "trial would teach against its noise, its cost and its chance of failing, and spreads the batch.\n\n"
		   "With an error map as the model, rows stream through, with a chance that rises with their chance of "
		   "a miss. With --space alone, gain works from the Y_sd columns of a model of your own.",
	.example = "hone sample --space space.csv -n 2000 | hone filter --model model.csv -n 4",
};

struct request {
	const char *model_path, *space_path, *by;
	bool lowest;
};

static bool dispatch(struct filter *filter, const struct request *request, const struct model *model,
		     struct arena *arena, struct error *error)
{
	const struct rule *rule = rule_find(request->by ? request->by : gain_rule.name);

	if (model && model_kind(model) == MODEL_OF_MISSES) {
		if (request->by || filter->pending_path || isfinite(filter->settings.max_cost))
			return FAIL(error, "%s is an error map, which takes no --by, --pending or --max-cost",
				    request->model_path);
		return filter_by_misses(filter, model, error);
	}
	if (model && !rule)
		return FAIL(error, "'%s' is not a rule (see --help); to rank by a column, leave out --model",
			    request->by);
	if (!model && (!rule || !request->space_path))
		return filter_by_column(filter, request->by, request->lowest, error);

	const struct space *space = model ? model_space(model) : space_read(arena, request->space_path, error);

	return space && filter_by_rule(filter, rule, model, space, error);
}

static bool run(struct filter *filter, const struct request *request, struct cli_words files, struct error *error)
{
	struct model *model = request->model_path ? model_read(request->model_path, error) : NULL;
	struct arena *arena = arena_create();

	filter->reader = model || !request->model_path ? reader_open_all(files.items, files.count, error) : NULL;
	filter->writer = writer_open_stdout();

	const bool ok = filter->reader && dispatch(filter, request, model, arena, error);

	if (ok && filter->cut_short)
		cli_note("chose among the first %d candidates", MOST_CANDIDATES);
	reader_close(filter->reader);
	arena_free(arena);
	model_free(model);
	return writer_close(filter->writer, ok, error);
}

int main(int argc, char **argv)
{
	struct request request = { 0 };
	struct filter filter = { .settings = { .batch = 1, .cost_weight = 1, .max_cost = INFINITY } };
	struct pick_settings *settings = &filter.settings;
	const struct cli_option options[] = {
		CLI_COUNT('n', "count", &settings->batch, 0, MOST_BATCH, "how many to keep (default: 1)"),
		CLI_PATH('m', "model", &request.model_path, "a model or an error map"),
		CLI_TEXT('b', "by", "NAME", &request.by, "a rule; or without a model, the column to rank by"),
		CLI_FLAG(0, "lowest", &request.lowest, "keep the column's lowest, not its highest"),
		CLI_PATH('s', "space", &request.space_path, "the space, where there is no model"),
		CLI_PATH('p', "pending", &filter.pending_path, "points that are being tried already"),
		CLI_REAL(0, "cost-weight", "W", &settings->cost_weight, 0, 8,
			 "divide by the cost to this power (default: 1; 0 ignores it)"),
		CLI_REAL(0, "max-cost", "C", &settings->max_cost, 0, INFINITY,
			 "keep the batch's predicted cost within this"),
		CLI_SEED(&settings->seed),
		CLI_THREADS(&settings->threads),
		CLI_END,
	};
	const struct cli_words files = cli_parse(argc, argv, &tool, options);
	const bool by_column = !request.model_path && request.by && !(request.space_path && rule_find(request.by));
	struct error error;

	if (!request.model_path && !request.space_path && !request.by)
		cli_usage_error("say what to filter by: --model FILE, --by COLUMN or --space FILE");
	if (request.lowest && !by_column)
		cli_usage_error("--lowest goes with --by COLUMN");
	if (by_column && (filter.pending_path || isfinite(settings->max_cost)))
		cli_usage_error("--pending and --max-cost go with a rule, not with --by COLUMN");
	return cli_finish(run(&filter, &request, files, &error), &error);
}
