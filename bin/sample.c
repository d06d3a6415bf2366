#include "space/sample.h"
#include "cli/cli.h"

#include <math.h>

static const struct cli_tool tool = {
	.usage = "(--space FILE | --from POOL) [OPTION]...",
	.summary = "Draw points from a space or a pool.",
	.details = "Writes the inputs and actions of points that the space's constraints allow. In a small discrete "
		   "space no point comes again until all have come. A pool gives whole rows in random order, and what "
		   "it has if that is less than N; with --space too, any input or action that it lacks is drawn.",
	.example = "hone sample --space space.csv -n 10 --design sobol\n"
		   "hone sample --from pool.csv --except trials.csv -n 12",
};

struct request {
	const char *space_path, *pool_path;
	bool describe;
	struct sample_settings settings;
};

static void check(const struct request *request)
{
	const struct sample_settings *settings = &request->settings;

	if (!request->space_path && (!request->pool_path || request->describe))
		cli_usage_error("give --space FILE%s", request->describe ? "" : " or --from POOL");
	if (request->pool_path && settings->design != &random_design)
		cli_usage_error("a pool is drawn at random; leave out --design, or --from");
	if (settings->design->needs_count && settings->count == SAMPLE_ENDLESS)
		cli_usage_error("--design %s needs -n N, the number of points", settings->design->name);
}

static bool describe(const struct space *space, struct writer *writer)
{
	struct buffer text = { 0 };

	space_format(space, &text);
	writer_rows(writer, &text);
	buffer_release(&text);
	return true;
}

static bool draw(const struct request *request, struct writer *writer, struct error *error)
{
	const struct sample_settings *settings = &request->settings;
	size_t written = 0;

	if (request->pool_path)
		return sample_pool(settings, request->pool_path, writer, &written, error);
	if (!sample_space(settings, writer, &written, error))
		return false;
	if (settings->design->is_fixed && written < settings->count && writer_ok(writer))
		cli_note("the %s has %zu points, not %zu", settings->design->name, written, settings->count);
	return true;
}

static bool sample(struct request *request, struct error *error)
{
	struct arena *arena = arena_create();
	struct writer *writer = writer_open_stdout();
	bool ok = !request->space_path || (request->settings.space = space_read(arena, request->space_path, error));

	if (ok)
		ok = request->describe ? describe(request->settings.space, writer) : draw(request, writer, error);
	ok = writer_close(writer, ok, error);
	arena_free(arena);
	return ok;
}

int main(int argc, char **argv)
{
	struct request request = { .settings.count = SAMPLE_ENDLESS };
	struct sample_settings *settings = &request.settings;
	struct cli_words except = { 0 };
	size_t design = 0;
	const struct cli_option options[] = {
		CLI_PATH('s', "space", &request.space_path, "the inputs and their ranges"),
		CLI_TEXT(0, "from", "POOL", &request.pool_path, "draw rows of this table"),
		CLI_COUNT('n', "count", &settings->count, 0, INFINITY, "how many (default: no end, or the whole pool)"),
		CLI_CHOICE('d', "design", &design, design_name, "how to lay the points out"),
		CLI_LIST(0, "except", "FILE", &except, "leave out the points of this table; may be repeated"),
		CLI_FLAG(0, "replace", &settings->replace, "draw with replacement, so that a point may come again"),
		CLI_FLAG(0, "describe", &request.describe, "check the space file, and print its clean form"),
		CLI_SEED(&settings->seed),
		CLI_END,
	};
	const struct cli_words operands = cli_parse(argc, argv, &tool, options);
	struct error error;

	if (operands.count)
		cli_usage_error("'%s' needs --space or --from before it", operands.items[0]);
	settings->design = design_at(design);
	settings->except_paths = except.items;
	settings->except_count = except.count;
	check(&request);
	return cli_finish(sample(&request, &error), &error);
}
