#include "cli/cli.h"
#include "score/curves_race.h"

#include <stdio.h>

static const struct cli_tool tool = {
	.usage = "[--against METHOD]... METHOD/SEED/curve.csv...",
	.summary = "Sum up the runs of hone compare, which calls this.",
	.details = "It prints each method's mean learning curve, or with --against, what each method saves.",
	.example = "hone curves --against random comparison/*/*/curve.csv",
};

static bool print_table(const struct race *race, bool savings, struct error *error)
{
	struct writer *writer = writer_open_stdout();
	struct buffer words = { 0 };

	if (savings)
		race_write_savings(race, writer, &words);
	else
		race_write_curves(race, writer);
	if (words.length)
		fputs(words.bytes, stderr);
	buffer_release(&words);
	return writer_close(writer, true, error);
}

int main(int argc, char **argv)
{
	struct cli_words baselines = { 0 };
	const struct cli_option options[] = {
		CLI_LIST(0, "against", "METHOD", &baselines, "print the trials and cost saved against this method"),
		CLI_END,
	};
	const struct cli_words files = cli_parse(argc, argv, &tool, options);
	struct arena *arena = arena_create();
	struct error error;
	const struct race *race = race_read(arena, files.items, files.count, baselines.items, baselines.count, &error);
	const bool ok = race && print_table(race, baselines.count > 0, &error);

	arena_free(arena);
	return cli_finish(ok, &error);
}
