/* What a tool says on stderr, and how it ends. */
#include "cli/cli.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* The verb after a space, or nothing for hone itself. */
static const char *verb(const char **space)
{
	const bool is_front = strcmp(program_invocation_short_name, "hone") == 0;

	*space = is_front ? "" : " ";
	return is_front ? "" : program_invocation_short_name;
}

/* Messages quote users' text, which must not steer the terminal, and may have been cut within a character. */
static void make_printable(char *text, bool keep_lines)
{
	for (unsigned char *at = (unsigned char *)text; *at; at++) {
		const size_t following = *at >= 0xf0 ? 3 : *at >= 0xe0 ? 2 : *at >= 0xc0;
		size_t found = 0;

		while (found < following && (at[1 + found] & 0xc0) == 0x80)
			found++;
		if (found < following)
			memset(at, '.', 1 + found);
		else if (iscntrl(*at) && !(keep_lines && *at == '\n'))
			*at = ' ';
	}
}

__attribute__((format(printf, 2, 0))) static void say(bool point_to_help, const char *format, va_list arguments)
{
	const char *space = NULL, *name = verb(&space);
	char text[2 * sizeof(struct error)];

	vsnprintf(text, sizeof(text), format, arguments);
	make_printable(text, !point_to_help);
	/* One write, so that the stages of a pipeline do not mix their words. */
	if (point_to_help)
		fprintf(stderr, "hone%s%s: %s (see 'hone%s%s --help')\n", space, name, text, space, name);
	else
		fprintf(stderr, "hone%s%s: %s\n", space, name, text);
}

void cli_usage_error(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	say(true, format, arguments);
	va_end(arguments);
	exit(CLI_ERROR);
}

void cli_note(const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	say(false, format, arguments);
	va_end(arguments);
}

int cli_finish(bool ok, const struct error *error)
{
	const bool failed_before = ferror(stdout);
	const bool written = (fclose(stdout) == 0 && !failed_before) || errno == EPIPE;
	struct error fault;

	if (!ok && !error->reader_left)
		fault = *error;
	else if (!written)
		error_set(&fault, "cannot write to stdout: %s", strerror(errno));
	else
		return CLI_YES;
	make_printable(fault.message, false);
	cli_note("%s", fault.message);
	return CLI_ERROR;
}
