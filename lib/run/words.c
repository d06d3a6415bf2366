#include "run/words.h"

#include "run/pattern.h"

/* What starts a command, redirects one or ends a quote, in some context or other. */
static const char SHELL_SYNTAX[] = "$`;&|<>'\"\\\n";

static const char *const SHELLS[] = { "sh", "bash", "dash", "ksh", "zsh", NULL };
static const char *const RELAYS[] = { "ssh", "parallel", "sem", NULL }; /* they join their words up for a shell */

struct words {
	const struct header *header;
	size_t count;
	const struct pattern **patterns;
	bool *reaches_shell;

	const char **cells, **filled;
	struct buffer word;
	struct fields text;
};

static bool is_one_of(const char *word, const char *const *programs)
{
	while (*programs && strcmp(basename(word), *programs) != 0)
		programs++;
	return *programs;
}

/* Which of the words after a shell's name is its script: the first that is no option, if one of those has a c. */
static size_t find_script(const char *const *words, size_t count, size_t at)
{
	bool has_script = false;

	for (; at < count && *words[at] == '-'; at++)
		if (words[at][1] != '-') {
			has_script |= strchr(words[at], 'c') != NULL;
			at += strchr(words[at], 'o') != NULL; /* as in -o pipefail */
		}
	return has_script && at < count ? at : NOT_FOUND;
}

/* GNU parallel quotes the arguments that follow :::. */
static void mark_shell_words(const char *const *words, size_t count, bool *reaches_shell)
{
	bool is_relayed = false;

	for (size_t i = 0; i < count; i++) {
		const size_t script = is_one_of(words[i], SHELLS) ? find_script(words, count, i + 1) : NOT_FOUND;

		if (script != NOT_FOUND)
			reaches_shell[script] = true;
		reaches_shell[i] |= is_relayed;
		is_relayed = (is_relayed && strcmp(words[i], ":::") != 0) || is_one_of(words[i], RELAYS);
	}
}

struct words *words_parse(const struct rig_setup *setup, const struct header *header, struct error *error)
{
	const size_t count = setup->settings->word_count;
	struct words *words = ARENA_NEW(setup->arena, struct words, 1);

	*words = (struct words){ .header = setup->header,
				 .count = count,
				 .patterns = ARENA_NEW(setup->arena, const struct pattern *, count),
				 .reaches_shell = ARENA_NEW(setup->arena, bool, count),
				 .cells = ARENA_NEW(setup->arena, const char *, setup->header->count),
				 .filled = ARENA_NEW(setup->arena, const char *, count + 1) };
	for (size_t i = 0; i < count; i++) {
		const char *word = setup->settings->words[i];

		if (!(words->patterns[i] = pattern_parse(setup->arena, word, strlen(word), NULL, header, error)))
			return NULL;
	}
	mark_shell_words(setup->settings->words, count, words->reaches_shell);
	return words;
}

void words_release(struct words *words)
{
	buffer_release(&words->word);
	fields_release(&words->text);
}

static bool check_stays_text(const struct pattern *pattern, const struct row *row, struct error *error)
{
	const size_t column = pattern_find_cell(pattern, row->cells, SHELL_SYNTAX);

	return column == NOT_FOUND ||
	       FAIL_CELL(row, column, error,
			 "a shell would take part of this cell for a command; read it from stdin, or give it as an "
			 "argument: sh -c './rig \"$1\"' sh {%s}",
			 row->header->names[column]);
}

const char *const *words_fill(struct words *words, const struct trial *trial, const struct workdir *workdir,
			      struct error *error)
{
	const struct row row = trial_row(trial, words->header, words->cells);

	fields_clear(&words->text);
	for (size_t i = 0; i < words->count; i++) {
		if (words->reaches_shell[i] && !check_stays_text(words->patterns[i], &row, error))
			return NULL;
		buffer_clear(&words->word);
		pattern_fill(words->patterns[i], trial, row.cells, &words->word);
		if (workdir)
			buffer_add_text(&words->text.text, workdir_prefix(workdir, words->word.bytes, i == 0));
		fields_add_text(&words->text, words->word.bytes);
	}
	fields_list(&words->text, words->filled);
	return words->filled;
}
