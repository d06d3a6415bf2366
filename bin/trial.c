#include "cli/cli.h"
#include "run/run.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const struct cli_tool tool = {
	.usage = "[OPTION]... [POINTS]... (-- COMMAND [ARGUMENT]... | --lookup TABLE)",
	.summary = "Try each point on a rig, and add the results to its row.",
	.details =
		"COMMAND runs once for each row, with no shell. In its arguments {name} becomes that cell, {seed} a "
		"seed for this trial and {trial_id} its id; the row is also on its stdin, as CSV. It prints "
		"name=value lines, or a CSV header and one row.\n\n"
		"A non-zero exit or a missing result is a failed trial, with the cause in trial_reason. Exit 255 says "
		"that the rig is broken, and stops the run. The first Ctrl-C lets running trials finish, and the "
		"second ends them.",
	.example = "hone sample --space space.csv -n 10 | hone trial --journal journal -- ./kick {x} {y}",
};

static void note(const char *message)
{
	cli_note("%s", message);
}

static void check_usage(const struct run_settings *settings, bool only_finished)
{
	if (only_finished && !settings->journal_path)
		cli_usage_error("--finished needs a --journal");
	if (!only_finished && !settings->word_count && !settings->lookup_path)
		cli_usage_error("give a command after --, or --lookup");
	if (settings->lookup_path && (settings->word_count || settings->stream))
		cli_usage_error("--lookup runs nothing, so it takes no command and no --stream");
	if (settings->workdir && (settings->stream || settings->lookup_path))
		cli_usage_error("--workdir needs a command that runs once for each trial");
	if (settings->template_count && !settings->workdir)
		cli_usage_error("--template needs a --workdir to fill it in");
}

static bool try_points(const struct run_settings *settings, struct cli_words files, struct error *error)
{
	struct reader *points = reader_open_all(files.items, files.count, error);
	struct buffer stranded = { 0 };
	const bool ok = points && run_trials(settings, points, &stranded, error);

	if (stranded.length) {
		cli_note("these results are recorded nowhere else:");
		fputs(stranded.bytes, stderr);
	}
	buffer_release(&stranded);
	reader_close(points);
	return ok;
}

/* Returns how many words stand before the command. */
static int split_off_command(int argc, char **argv, struct run_settings *settings)
{
	for (int i = 1; i < argc; i++)
		if (strcmp(argv[i], "--") == 0) {
			settings->words = (const char *const *)argv + i + 1;
			settings->word_count = (size_t)(argc - i - 1);
			return i;
		}
	return argc;
}

int main(int argc, char **argv)
{
	struct run_settings settings = {
		.jobs = 1, .repeat = 1, .output = STDOUT_FILENO, .errors = STDERR_FILENO, .note = note
	};
	const char *space_path = NULL;
	struct cli_words templates = { 0 };
	bool only_finished = false;
	const struct cli_option options[] = {
		CLI_PATH('s', "space", &space_path, "check the points, and take the result columns from this space"),
		CLI_FLAG(0, "stream", &settings.stream, "COMMAND runs once, and answers each row of CSV with a row"),
		CLI_PATH(0, "lookup", &settings.lookup_path, "replay the results recorded in this table"),
		CLI_COUNT('j', "jobs", &settings.jobs, 1, 10000, "trials at once"),
		CLI_REAL('t', "timeout", "SECONDS", &settings.timeout, 0, 1e9, "end a trial after this long"),
		CLI_COUNT(0, "retries", &settings.retries, 0, 1000, "further attempts at a trial that fails"),
		CLI_COUNT(0, "repeat", &settings.repeat, 1, 1e9, "trials of each row"),
		CLI_COUNT(0, "max-failures", &settings.max_failures, 0, 1e15,
			  "stop after this many in a row (default: 20, or more where failures are common)"),
		CLI_PATH(0, "journal", &settings.journal_path, "keep each finished trial here, and skip those it has"),
		CLI_FLAG(0, "finished", &only_finished, "print the journal's trials and run nothing"),
		CLI_TEXT(0, "workdir", "FOLDER", &settings.workdir,
			 "run each trial in FOLDER/TRIAL_ID, and keep its stdout and stderr there"),
		CLI_LIST(0, "template", "FILE", &templates,
			 "copy this into each trial's folder, with {name} filled in"),
		CLI_SEED(&settings.seed),
		CLI_END,
	};
	const struct cli_words files = cli_parse(split_off_command(argc, argv, &settings), argv, &tool, options);
	struct error error;

	settings.templates = templates.items;
	settings.template_count = templates.count;
	settings.notes_progress = isatty(STDERR_FILENO);
	check_usage(&settings, only_finished);
	/* srun's status when it gets no node: a broken rig, not a bad point. */
	setenv("SLURM_EXIT_ERROR", "255", false);

	struct arena *arena = arena_create();
	const bool ok = (!space_path || (settings.space = space_read(arena, space_path, &error))) &&
			(only_finished ? run_list_finished(&settings, &error) : try_points(&settings, files, &error));

	arena_free(arena);
	return cli_finish(ok, &error);
}
