/* hone worksheet: plumbing for hone loop --manual. */
#include "campaign/worksheet.h"
#include "cli/cli.h"

#include <stdio.h>
#include <string.h>

static const struct cli_tool tool = {
	.usage = "take|skipped|renew --dir FOLDER [OPTION]...",
	.summary = "Plumbing: stand in for hone trial where people are the rig.",
	.details =
		"take prints the finished trials of FOLDER/todo.csv that trials.csv lacks, and skipped the points that "
		"are marked so. renew leaves on the sheet what is still to do, and prints how many rows that is.",
	.example = "hone worksheet take --dir run | hone merge --into run/trials.csv",
};

static bool take(const struct worksheet *sheet, struct error *error)
{
	struct writer *writer = writer_open_stdout();
	struct buffer remarks = { 0 };
	const bool ok = writer_close(writer, worksheet_write_results(sheet, writer, &remarks, error), error);
	char *rest = ok ? remarks.bytes : NULL;

	while (rest && *rest)
		cli_note("%s", strsep(&rest, "\n"));
	buffer_release(&remarks);
	return ok;
}

static bool list_skipped(const struct worksheet *sheet, struct error *error)
{
	struct writer *writer = writer_open_stdout();

	worksheet_write_skipped(sheet, writer);
	return writer_close(writer, true, error);
}

static bool renew(const struct worksheet *sheet, struct error *error)
{
	size_t waiting = 0;
	const bool ok = worksheet_renew(sheet, &waiting, error);

	if (ok)
		printf("%zu\n", waiting);
	return ok;
}

typedef bool sheet_step(const struct worksheet *sheet, struct error *error);

static sheet_step *step_named(const char *name)
{
	if (strcmp(name, "take") == 0)
		return take;
	if (strcmp(name, "skipped") == 0)
		return list_skipped;
	return strcmp(name, "renew") == 0 ? renew : NULL;
}

int main(int argc, char **argv)
{
	const char *folder = NULL;
	size_t use = USE_TRAIN, repeat = 1;
	const struct cli_option options[] = {
		CLI_TEXT(0, "dir", "FOLDER", &folder, "the run"),
		CLI_CHOICE(0, "use", &use, use_name, "which of the round's points"),
		CLI_COUNT(0, "repeat", &repeat, 1, 1e6, "rows for each point"),
		CLI_SPEAKER,
		CLI_END,
	};
	const struct cli_words words = cli_parse(argc, argv, &tool, options);
	sheet_step *step = words.count == 1 ? step_named(words.items[0]) : NULL;

	if (!folder || !step)
		cli_usage_error("say take, skipped or renew, and give --dir");

	struct arena *arena = arena_create();
	struct campaign campaign;
	struct worksheet sheet = { 0 };
	struct error error;
	const bool ok = campaign_read(&campaign, arena, folder, &error) &&
			worksheet_read(&sheet, &campaign, (enum use)use, repeat, &error) && step(&sheet, &error);

	worksheet_release(&sheet);
	campaign_release(&campaign);
	arena_free(arena);
	return cli_finish(ok, &error);
}
