#include "run/merge.h"
#include "cli/cli.h"

#include <math.h>
#include <signal.h>
#include <unistd.h>

static const struct cli_tool tool = {
	.usage = "[--into FILE | --keep FRACTION] [TABLE...]",
	.summary = "Join tables of trials, with each trial once.",
	.details = "Columns are matched by name. A row with a trial_id is that trial, and one id with two different "
		   "results is an error. Rows without an id are known by their values: equal rows in one table are "
		   "replicates and are all kept, and merging a table twice adds nothing.\n\n"
		   "With --into, rows from a pipe are saved as they come; any that cannot be saved go to stderr. If "
		   "FILE has titles above its header, it is first kept as FILE.~1~.",
	.example = "hone trial -- ./kick {x} {y} < points.csv | hone merge --into trials.csv",
};

static bool add_to_file(const struct merge_settings *settings, const char *path, struct error *error)
{
	/* On Ctrl-C the stage before finishes its running trials, and their rows still need saving. */
	if (merge_reads_pipe(settings) && (settings->path_count || !isatty(STDIN_FILENO))) {
		signal(SIGINT, SIG_IGN);
		signal(SIGHUP, SIG_IGN);
	}

	struct writer *rescue = writer_open(STDERR_FILENO, "stderr");

	return writer_close(rescue, merge_into(settings, path, rescue, error), error);
}

static bool print_union(const struct merge_settings *settings, struct error *error)
{
	struct writer *writer = writer_open_stdout();

	return writer_close(writer, merge_stream(settings, writer, error), error);
}

int main(int argc, char **argv)
{
	const char *into = NULL;
	double keep = NAN;
	uint64_t seed = 0;
	struct cli_words assignments = { 0 };
	const struct cli_option options[] = {
		CLI_PATH('i', "into", &into, "add the rows to this file, atomically and under a lock"),
		CLI_REAL('k', "keep", "FRACTION", &keep, 0, 1, "keep this share of the first table, drawn at random"),
		CLI_LIST(0, "set", "NAME=VALUE", &assignments, "fill this column of the incoming rows"),
		CLI_SEED(&seed),
		CLI_END,
	};
	const struct cli_words files = cli_parse(argc, argv, &tool, options);
	const struct merge_settings settings = {
		.paths = files.items,
		.path_count = files.count,
		.assignments = assignments.items,
		.assignment_count = assignments.count,
		.keep = isnan(keep) ? 1 : keep,
		.seed = seed,
	};
	struct error error;

	if (into && !isnan(keep))
		cli_usage_error("--keep with --into would delete trials from %s; write to a new file instead", into);
	return cli_finish(into ? add_to_file(&settings, into, &error) : print_union(&settings, &error), &error);
}
