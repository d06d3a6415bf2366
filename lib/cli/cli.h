/* One table of options a tool, which drives parsing, ranges and help. This is the only folder that prints or exits. */
#pragma once

#include "base/error.h"

#include <errno.h>

enum cli_status {
	CLI_YES = 0,
	CLI_NO = 1,
	CLI_ERROR = 2
};

struct cli_words {
	const char **items;
	size_t count;
};

enum cli_kind {
	CLI_KIND_END,
	CLI_KIND_FLAG,
	CLI_KIND_TEXT,
	CLI_KIND_LIST,
	CLI_KIND_COUNT,
	CLI_KIND_REAL,
	CLI_KIND_SEED,
	CLI_KIND_THREADS,
	CLI_KIND_CHOICE
};

/* The alternatives of a choice, by index: returns a name and sets its summary, or returns NULL past the last. */
typedef const char *cli_choices(size_t index, const char **summary);

struct cli_option {
	enum cli_kind kind;
	char letter; /* 0 for none */
	bool fixed;  /* a seed that keeps its value unless given */
	const char *name, *value_name, *help;
	union {
		bool *flag;
		const char **text;
		struct cli_words *list;
		size_t *count;
		double *real;
		uint64_t *seed;
	} to;
	double min, max;
	cli_choices *choices;
};

/* clang-format off */
#define CLI_FLAG(l, n, p, h) { .kind = CLI_KIND_FLAG, .letter = (l), .name = (n), .to.flag = (p), .help = (h) }
#define CLI_TEXT(l, n, v, p, h) \
	{ .kind = CLI_KIND_TEXT, .letter = (l), .name = (n), .value_name = (v), .to.text = (p), .help = (h) }
#define CLI_PATH(l, n, p, h) CLI_TEXT(l, n, "FILE", p, h)
/* May be given many times. */
#define CLI_LIST(l, n, v, p, h) \
	{ .kind = CLI_KIND_LIST, .letter = (l), .name = (n), .value_name = (v), .to.list = (p), .help = (h) }
#define CLI_COUNT(l, n, p, low, high, h) \
	{ .kind = CLI_KIND_COUNT, .letter = (l), .name = (n), .value_name = "N", .to.count = (p), \
	  .min = (low), .max = (high), .help = (h) }
#define CLI_REAL(l, n, v, p, low, high, h) \
	{ .kind = CLI_KIND_REAL, .letter = (l), .name = (n), .value_name = (v), .to.real = (p), \
	  .min = (low), .max = (high), .help = (h) }
/* Sets the index of the alternative. */
#define CLI_CHOICE(l, n, p, c, h) \
	{ .kind = CLI_KIND_CHOICE, .letter = (l), .name = (n), .value_name = "NAME", .to.count = (p), \
	  .choices = (c), .help = (h) }
/* Fresh each run unless given. */
#define CLI_SEED(p) \
	{ .kind = CLI_KIND_SEED, .name = "seed", .value_name = "N", .to.seed = (p), \
	  .help = "give the same result each time" }
#define CLI_FIXED_SEED(p, h) \
	{ .kind = CLI_KIND_SEED, .name = "seed", .value_name = "N", .to.seed = (p), .fixed = true, .help = (h) }
/* One for each core unless given. */
#define CLI_THREADS(p) \
	{ .kind = CLI_KIND_THREADS, .name = "threads", .value_name = "N", .to.count = (p), .min = 1, .max = 256, \
	  .help = "how many cores to use (default: all)" }
/* For plumbing, whose messages should bear the name of the pipeline that the user called. */
#define CLI_SPEAKER \
	CLI_TEXT(0, "as", "VERB", (const char **)&program_invocation_short_name, "sign messages with this name")
#define CLI_END { .kind = CLI_KIND_END }
/* clang-format on */

struct cli_tool {
	const char *usage;   /* what follows "hone NAME" */
	const char *summary; /* one line */
	const char *details; /* a paragraph or two, or NULL */
	const char *example;
};

/* Fills the options and returns the other words. Exits after --help, --version or a mistake. */
struct cli_words cli_parse(int argc, char **argv, const struct cli_tool *tool, const struct cli_option *options);

/* For options that do not fit together. Exits with CLI_ERROR. */
PRINTF_LIKE(1) _Noreturn void cli_usage_error(const char *format, ...);

/* A line on stderr, after the tool's name. */
PRINTF_LIKE(1) void cli_note(const char *format, ...);

/* Closes stdout, prints the error if there was one, and returns the exit status. */
int cli_finish(bool ok, const struct error *error);
