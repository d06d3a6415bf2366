/* hone figure: plumbing for hone plot and hone report. */
#include "base/file.h"
#include "cli/cli.h"
#include "view/picture.h"
#include "view/report.h"

#include <unistd.h>

static const struct cli_tool tool = {
	.usage = "[OPTION]... RUN [PICTURE]...",
	.summary = "Plumbing: print the gnuplot script that hone plot runs.",
	.details = "The script holds its data, so it can be changed and run by itself.",
	.example = "hone figure --format svg run surface > surface.gp",
};

struct request {
	struct view_request view;
	size_t medium;
	bool report;
};

static bool compose(const struct request *request, const struct exhibit *exhibit, struct cli_words pictures,
		    struct buffer *text, struct error *error)
{
	struct view view;

	if (request->report)
		return report_write(exhibit, text, error);
	return view_choose(&view, exhibit, &request->view, error) &&
	       sheet_of_pictures(&view, pictures.items, pictures.count, (enum medium)request->medium, text, error);
}

static bool figure(const struct request *request, struct cli_words words, struct error *error)
{
	const struct cli_words pictures = { words.items + 1, words.count - 1 };
	struct buffer text = { 0 };
	struct exhibit exhibit;
	const bool ok = exhibit_open(&exhibit, words.items[0], error) &&
			compose(request, &exhibit, pictures, &text, error) &&
			file_write_all(STDOUT_FILENO, text.bytes, text.length, "stdout", error);

	buffer_release(&text);
	exhibit_close(&exhibit);
	return ok;
}

int main(int argc, char **argv)
{
	struct request request = { .medium = MEDIUM_TEXT };
	struct cli_words held = { 0 };
	const struct cli_option options[] = {
		CLI_CHOICE(0, "format", &request.medium, medium_name, "what the script is to draw"),
		CLI_TEXT(0, "output", "NAME", &request.view.output, "the output to show"),
		CLI_TEXT(0, "x", "NAME", &request.view.x, "the input along the bottom"),
		CLI_TEXT(0, "y", "NAME", &request.view.y, "the input up the side"),
		CLI_LIST(0, "at", "NAME=VALUE", &held, "where a slice holds another input"),
		CLI_FLAG(0, "report", &request.report,
			 "print hone report's page, with scripts in place of its pictures"),
		CLI_SPEAKER,
		CLI_END,
	};
	const struct cli_words words = cli_parse(argc, argv, &tool, options);
	struct error error;

	if (!words.count)
		cli_usage_error("give the folder of a run");
	request.view.held = held.items;
	request.view.held_count = held.count;
	return cli_finish(figure(&request, words, &error), &error);
}
