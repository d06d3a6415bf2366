/* The one program on PATH. Its tools stand beside it, and the pipelines in ../pipelines, installed or not. */
#include "base/arena.h"
#include "cli/cli.h"
#include "cli/spelling.h"

#include <errno.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

static const struct verb {
	const char *heading, *name, *summary;
} verbs[] = {
	{ "Whole jobs", "loop", "learn a model, round after round, within a budget" },
	{ NULL, "round", "play one round of a loop" },
	{ NULL, "makefile", "print the path of a makefile that plays rounds" },
	{ NULL, "compare", "race the methods on a cheap simulator or a recorded table" },
	{ NULL, "plot", "draw a run's progress, points and model" },
	{ NULL, "report", "write a run up as one HTML page" },
	{ "Stages", "sample", "draw points from a space or a pool" },
	{ NULL, "trial", "try points, and add what came of them" },
	{ NULL, "train", "fit a model to trials" },
	{ NULL, "predict", "add a model's predictions to points, or choose their actions" },
	{ NULL, "test", "score predictions against trials, and mark the misses" },
	{ NULL, "errormap", "learn where the misses fall" },
	{ NULL, "filter", "keep the candidates that are most worth trying" },
	{ NULL, "merge", "join tables, with each trial once" },
	{ NULL, "inspect", "say how good a model is and what it is made of" },
};

static int print_help(void)
{
	puts("Usage: hone VERB [OPTION]... [FILE]...\n"
	     "Learn a model of something expensive to try, in few and cheap trials.\n\n"
	     "The stages pass CSV through pipes. 'hone help VERB' describes one, and any\n"
	     "other VERB runs hone-VERB from PATH.");
	for (size_t i = 0; i < COUNT_OF(verbs); i++) {
		if (verbs[i].heading)
			printf("\n%s:\n", verbs[i].heading);
		printf("  %-10s %s\n", verbs[i].name, verbs[i].summary);
	}
	puts("\nOptions:\n"
	     "  -h, --help              show this help\n"
	     "      --version           show the version\n\n"
	     "Example:\n"
	     "  hone loop --space space.csv --dir run --budget 60 -- ./kick {x} {y}");
	return cli_finish(true, NULL);
}

static _Noreturn void refuse(const char *word)
{
	struct spelling spelling = { .typed = word };

	for (size_t i = 0; i < COUNT_OF(verbs); i++) {
		if (strcmp(word, verbs[i].name) == 0)
			cli_usage_error("the program for '%s' is missing; build or install hone again", word);
		spelling_offer(&spelling, "", verbs[i].name);
	}
	cli_usage_error("unknown %s '%s'%s", *word == '-' ? "option" : "verb", word, spelling.hint);
}

/* The tools run their own threads. Only they are told so: a user's simulator may want OpenBLAS's. */
static bool limit_blas_threads(const char *name)
{
	static const char *const users[] = { "train", "predict", "test", "errormap", "filter", "inspect", "figure" };

	for (size_t i = 0; i < COUNT_OF(users); i++)
		if (strcmp(users[i], name) == 0)
			return setenv("OPENBLAS_NUM_THREADS", "1", true) == 0;
	return true;
}

/* Becomes the program for the verb in words[0], and so returns only if that fails. */
static bool become(struct arena *arena, char **words, struct error *error)
{
	const char *verb = words[0];
	char self[PATH_MAX];

	if (!*verb || *verb == '-' || strpbrk(verb, "/.") || strcmp(verb, "hone") == 0)
		refuse(verb);
	if (!realpath("/proc/self/exe", self) || setenv("HONE", self, true) != 0 || !limit_blas_threads(verb))
		return FAIL_SYSTEM(error, "cannot find its own programs through /proc/self/exe");

	const int folder_length = (int)(strrchr(self, '/') - self);
	char *const places[] = { arena_format(arena, "%.*s/%s", folder_length, self, verb),
				 arena_format(arena, "%.*s/../pipelines/%s", folder_length, self, verb) };

	for (size_t i = 0; i < COUNT_OF(places); i++) {
		if (access(places[i], X_OK) == 0) {
			words[0] = places[i];
			execv(words[0], words);
			return FAIL_SYSTEM(error, "cannot run %s", words[0]);
		}
	}
	words[0] = arena_format(arena, "hone-%s", verb);
	execvp(words[0], words);
	/* A folder on PATH that may not be searched gives EACCES. */
	if (errno == ENOENT || errno == EACCES || errno == ENOTDIR)
		refuse(verb);
	return FAIL_SYSTEM(error, "cannot run %s", words[0]);
}

static bool asks_for_help(const char *word)
{
	return strcmp(word, "help") == 0 || strcmp(word, "--help") == 0 || strcmp(word, "-h") == 0;
}

int main(int argc, char **argv)
{
	if (argc < 2)
		cli_usage_error("say what to do, such as loop, sample, train or predict");
	if (strcmp(argv[1], "--version") == 0 || strcmp(argv[1], "version") == 0) {
		puts("hone " HONE_VERSION);
		return cli_finish(true, NULL);
	}
	if (asks_for_help(argv[1]) && (argc == 2 || asks_for_help(argv[2])))
		return print_help();

	struct arena *arena = arena_create();
	char *help[] = { argv[2], arena_text(arena, "--help"), NULL };
	struct error error;
	const bool ok = become(arena, asks_for_help(argv[1]) ? help : argv + 1, &error);

	arena_free(arena);
	return cli_finish(ok, &error);
}
