/* The command line, by a tool's table of options. */
#include "base/arena.h"
#include "base/parallel.h"
#include "base/random.h"
#include "cli/help.h"
#include "cli/spelling.h"

#include <ctype.h>
#include <errno.h>
#include <getopt.h>
#include <math.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

/* What getopt_long returns for long options: beyond any letter. */
enum {
	CODE_HELP = 256,
	CODE_VERSION,
	CODE_FIRST_OPTION
};

static const double LARGEST_EXACT_COUNT = 0x1p53;

struct parser {
	const struct cli_option *options;
	size_t count;
	struct option *names;
	char *letters;
};

static void do_nothing(int signal_number)
{
	(void)signal_number;
}

/* Makes a closed pipe or a file size limit fail the write. Unlike SIG_IGN, a handler is not passed on to children. */
static void survive_failed_writes(void)
{
	const struct sigaction action = { .sa_handler = do_nothing, .sa_flags = SA_RESTART };

	sigaction(SIGPIPE, &action, NULL);
	sigaction(SIGXFSZ, &action, NULL);
}

static void free_arena(int status, void *arena)
{
	(void)status;
	arena_free(arena);
}

static struct parser parser_create(struct arena *arena, const struct cli_option *options)
{
	struct parser parser = { .options = options };

	while (options[parser.count].kind != CLI_KIND_END)
		parser.count++;
	parser.names = ARENA_NEW(arena, struct option, parser.count + 3);
	parser.letters = ARENA_NEW(arena, char, 2 * parser.count + 3);

	char *letter = parser.letters;

	*letter++ = ':';
	for (size_t i = 0; i < parser.count; i++) {
		const bool has_value = options[i].kind != CLI_KIND_FLAG;

		parser.names[i] = (struct option){ options[i].name, has_value ? required_argument : no_argument, NULL,
						   CODE_FIRST_OPTION + (int)i };
		if (options[i].letter)
			*letter++ = options[i].letter;
		if (options[i].letter && has_value)
			*letter++ = ':';
	}
	*letter = 'h';
	parser.names[parser.count] = (struct option){ "help", no_argument, NULL, CODE_HELP };
	parser.names[parser.count + 1] = (struct option){ "version", no_argument, NULL, CODE_VERSION };
	return parser;
}

static const struct cli_option *find_option(const struct parser *parser, int code)
{
	for (size_t i = 0; code && i < parser->count; i++)
		if (code == CODE_FIRST_OPTION + (int)i || code == parser->options[i].letter)
			return &parser->options[i];
	return NULL;
}

static double parse_number(const struct cli_option *option, const char *text, bool whole)
{
	const char *kind = whole ? "a whole number" : "a number";
	char *end = NULL;
	const double value = strtod(text, &end);

	if (!*end && isfinite(value) && value >= option->min && value <= option->max &&
	    (!whole || (value == floor(value) && value <= LARGEST_EXACT_COUNT)))
		return value;
	if (option->max < LARGEST_EXACT_COUNT)
		cli_usage_error("--%s takes %s from %.15g to %.15g, not '%s'", option->name, kind, option->min,
				option->max, text);
	if (option->min > -LARGEST_EXACT_COUNT)
		cli_usage_error("--%s takes %s, %.15g or more, not '%s'", option->name, kind, option->min, text);
	cli_usage_error("--%s takes %s, not '%s'", option->name, kind, text);
}

static uint64_t parse_seed(const char *text)
{
	char *end = NULL;

	errno = 0;

	const uint64_t seed = strtoull(text, &end, 10);

	if (!isdigit((unsigned char)*text) || *end || errno)
		cli_usage_error("--seed takes a whole number from 0 to 2^64-1, not '%s'", text);
	return seed;
}

static size_t parse_choice(struct arena *arena, const struct cli_option *option, const char *text)
{
	struct spelling spelling = { .typed = text };
	const char *name = NULL, *summary = NULL, *names = "";

	for (size_t i = 0; (name = option->choices(i, &summary)); i++) {
		if (strcmp(name, text) == 0)
			return i;
		spelling_offer(&spelling, "", name);
		names = arena_format(arena, "%s%s%s", names, i ? ", " : "", name);
	}
	cli_usage_error("--%s takes one of %s, not '%s'%s", option->name, names, text, spelling.hint);
}

static void set_option(struct arena *arena, const struct cli_option *option, const char *text)
{
	if (option->kind != CLI_KIND_FLAG && !*text)
		cli_usage_error("--%s was given an empty %s", option->name, option->value_name);
	switch (option->kind) {
	case CLI_KIND_FLAG:
		*option->to.flag = true;
		break;
	case CLI_KIND_TEXT:
		*option->to.text = text;
		break;
	case CLI_KIND_LIST:
		option->to.list->items[option->to.list->count++] = text;
		break;
	case CLI_KIND_COUNT:
	case CLI_KIND_THREADS:
		*option->to.count = (size_t)parse_number(option, text, true);
		break;
	case CLI_KIND_REAL:
		*option->to.real = parse_number(option, text, false);
		break;
	case CLI_KIND_SEED:
		*option->to.seed = parse_seed(text);
		break;
	case CLI_KIND_CHOICE:
		*option->to.count = parse_choice(arena, option, text);
		break;
	case CLI_KIND_END:
		break;
	}
}

static void set_default(struct arena *arena, const struct cli_option *option, size_t word_count)
{
	if (option->kind == CLI_KIND_SEED && !option->fixed)
		*option->to.seed = random_fresh_seed();
	else if (option->kind == CLI_KIND_THREADS)
		*option->to.count = size_min(parallel_cores(), (size_t)option->max);
	else if (option->kind == CLI_KIND_LIST)
		*option->to.list = (struct cli_words){ .items = ARENA_NEW(arena, const char *, word_count) };
}

/* Says why getopt_long refused `word`. */
static _Noreturn void refuse(struct arena *arena, const struct parser *parser, const char *word)
{
	const struct cli_option *option = find_option(parser, optopt);

	if (option && option->kind != CLI_KIND_FLAG)
		cli_usage_error("--%s needs its %s", option->name, option->value_name);
	if (optopt >= CODE_HELP)
		cli_usage_error("%.*s takes no value", (int)strcspn(word, "="), word);
	if (optopt)
		cli_usage_error("unknown option -%c", isgraph((unsigned char)optopt) ? optopt : '?');

	const char *typed = arena_format(arena, "%.*s", (int)strcspn(word + 2, "="), word + 2);
	struct spelling spelling = { .typed = typed };

	for (const struct option *known = parser->names; known->name; known++)
		spelling_offer(&spelling, "--", known->name);
	cli_usage_error("unknown option --%s%s", typed, spelling.hint);
}

struct cli_words cli_parse(int argc, char **argv, const struct cli_tool *tool, const struct cli_option *options)
{
	struct arena *arena = arena_create();
	const struct parser parser = parser_create(arena, options);

	on_exit(free_arena, arena);
	survive_failed_writes();
	for (size_t i = 0; i < parser.count; i++)
		set_default(arena, &options[i], (size_t)argc);
	for (int code; (code = getopt_long(argc, argv, parser.letters, parser.names, NULL)) != -1;) {
		const struct cli_option *option = find_option(&parser, code);

		if (option) {
			set_option(arena, option, optarg);
			continue;
		}
		if (code == CODE_VERSION)
			puts("hone " HONE_VERSION);
		else if (code == CODE_HELP || code == 'h')
			help_print(program_invocation_short_name, tool, options);
		else
			refuse(arena, &parser, argv[optind - 1]);
		exit(cli_finish(true, NULL));
	}
	return (struct cli_words){ (const char **)argv + optind, (size_t)(argc - optind) };
}
