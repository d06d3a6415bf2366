#include "cli/help.h"

#include <stdio.h>
#include <string.h>

enum {
	PAGE_WIDTH = 80,
	HELP_COLUMN = 26,
	LABEL_GAP = 2,
	CHOICE_WIDTH = 16,
};

/* Goes on from `column`, where a label has ended, and breaks lines between words. Keeps the text's own breaks. */
static void print_wrapped(const char *text, int column, int indent)
{
	if (column && column + LABEL_GAP > indent) {
		putchar('\n');
		column = 0;
	}
	while (*text) {
		const int spaces = (int)strspn(text, " "), length = spaces + (int)strcspn(text + spaces, " \n");
		const bool breaks = column > indent && column + length > PAGE_WIDTH;

		if (breaks || *text == '\n') {
			putchar('\n');
			text += breaks ? spaces : 1;
			column = 0;
			continue;
		}
		column += printf("%*s%.*s", column < indent ? indent - column : 0, "", length, text);
		text += length;
	}
	if (column)
		putchar('\n');
}

static void print_option(const struct cli_option *option)
{
	int column = option->letter ? printf("  -%c, ", option->letter) : printf("      ");
	const char *name = NULL, *summary = "";

	column += printf("--%s", option->name);
	if (option->value_name)
		column += printf(" %s", option->value_name);
	print_wrapped(option->help, column, HELP_COLUMN);
	for (size_t i = 0; option->choices && (name = option->choices(i, &summary)); i++)
		print_wrapped(summary, printf("%*s%s:", HELP_COLUMN - CHOICE_WIDTH, "", name), HELP_COLUMN + LABEL_GAP);
}

static void print_indented(const char *lines)
{
	while (*lines) {
		const int length = (int)strcspn(lines, "\n");

		printf("  %.*s\n", length, lines);
		lines += length + (lines[length] == '\n');
	}
}

void help_print(const char *name, const struct cli_tool *tool, const struct cli_option *options)
{
	printf("Usage: hone %s %s\n%s\n", name, tool->usage, tool->summary);
	if (tool->details) {
		putchar('\n');
		print_wrapped(tool->details, 0, 0);
	}
	puts("\nOptions:");
	for (; options->kind != CLI_KIND_END; options++)
		print_option(options);
	print_option(&(struct cli_option)CLI_FLAG('h', "help", NULL, "show this help"));
	print_option(&(struct cli_option)CLI_FLAG(0, "version", NULL, "show the version"));
	puts("\nExample:");
	print_indented(tool->example);
}
