#include "run/workdir.h"

#include "base/file.h"
#include "run/pattern.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
	READ_BYTES = 1 << 16,
	LARGEST_TEMPLATE = 256 << 20
};

struct deck {
	const char *name;
	mode_t mode;
	const struct pattern *pattern;
};

struct workdir {
	const char *path;
	const char *here; /* the current folder, with a slash */
	struct deck *decks;
	size_t deck_count;
};

static bool read_template(const char *path, struct buffer *text, mode_t *mode, struct error *error)
{
	FILE *file = fopen(path, "re");
	struct stat status;

	if (!file)
		return FAIL_SYSTEM(error, "cannot open %s", path);
	while (!feof(file) && !ferror(file) && text->length <= LARGEST_TEMPLATE)
		buffer_advance(text, fread(buffer_reserve(text, READ_BYTES), 1, READ_BYTES, file));

	bool ok = (!ferror(file) && fstat(fileno(file), &status) == 0) || FAIL_SYSTEM(error, "cannot read %s", path);

	if (ok)
		*mode = (status.st_mode & ACCESSPERMS) | S_IWUSR;
	if (ok && text->length > LARGEST_TEMPLATE)
		ok = FAIL(error, "%s: over the limit of %d MB for a template", path, LARGEST_TEMPLATE >> 20);
	fclose(file);
	return ok;
}

static bool is_taken(const struct workdir *workdir, const char *name)
{
	for (size_t i = 0; i < workdir->deck_count; i++)
		if (strcmp(workdir->decks[i].name, name) == 0)
			return true;
	return strcmp(name, "stdout") == 0 || strcmp(name, "stderr") == 0;
}

static bool add_deck(struct workdir *workdir, const struct rig_setup *setup, const char *path, struct error *error)
{
	struct deck deck = { .name = basename(path) };
	struct buffer text = { 0 };

	if (is_taken(workdir, deck.name))
		return FAIL(error, "%s: a trial's folder has a file named %s already; rename it", path, deck.name);
	if (read_template(path, &text, &deck.mode, error))
		deck.pattern = pattern_parse(setup->arena, arena_copy(setup->arena, text.bytes, text.length + 1, 1),
					     text.length, path, setup->header, error);
	buffer_release(&text);
	workdir->decks[workdir->deck_count++] = deck;
	return deck.pattern;
}

static bool make_folders(struct arena *arena, const char *path, struct error *error)
{
	for (size_t length = 1; length <= strlen(path); length++)
		if ((!path[length] || path[length] == '/') &&
		    mkdir(arena_format(arena, "%.*s", (int)length, path), ACCESSPERMS) != 0 && errno != EEXIST)
			return FAIL_SYSTEM(error, "cannot make the folder %s", path);
	return true;
}

struct workdir *workdir_open(const struct rig_setup *setup, struct error *error)
{
	const struct run_settings *settings = setup->settings;
	struct workdir *workdir = ARENA_NEW(setup->arena, struct workdir, 1);
	char here[PATH_MAX];

	if (!getcwd(here, sizeof(here))) {
		error_set_system(error, "cannot find the current folder");
		return NULL;
	}
	*workdir = (struct workdir){ .path = settings->workdir,
				     .here = arena_format(setup->arena, "%s/", here),
				     .decks = ARENA_NEW(setup->arena, struct deck, settings->template_count) };
	for (size_t i = 0; i < settings->template_count; i++)
		if (!add_deck(workdir, setup, settings->templates[i], error))
			return NULL;
	return make_folders(setup->arena, workdir->path, error) ? workdir : NULL;
}

/* A solver must never find the results of an earlier attempt and pass them off as its own. */
static bool make_fresh(const char *path, struct error *error)
{
	char aside[PATH_MAX];
	unsigned attempt = 0;

	if (mkdir(path, ACCESSPERMS) == 0)
		return true;
	if (errno != EEXIST)
		return FAIL_SYSTEM(error, "cannot make the folder %s", path);
	do
		snprintf(aside, sizeof(aside), "%s.%u", path, ++attempt);
	while (access(aside, F_OK) == 0);
	return (rename(path, aside) == 0 && mkdir(path, ACCESSPERMS) == 0) ||
	       FAIL_SYSTEM(error, "cannot move %s aside", path);
}

static bool create(const struct trial_folder *folder, const char *name, mode_t mode, int *file, struct error *error)
{
	char path[PATH_MAX + NAME_MAX];

	snprintf(path, sizeof(path), "%s/%s", folder->path.bytes, name);
	*file = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, mode);
	return *file >= 0 || FAIL_SYSTEM(error, "cannot create %s", path);
}

static bool write_deck(const struct deck *deck, const struct trial *trial, const char *const *cells,
		       const struct trial_folder *folder, struct error *error)
{
	struct buffer text = { 0 };
	int file;

	if (!create(folder, deck->name, deck->mode, &file, error))
		return false;
	pattern_fill(deck->pattern, trial, cells, &text);

	const bool written = file_write_all(file, text.bytes, text.length, folder->path.bytes, error);

	buffer_release(&text);
	return (close(file) == 0 || FAIL_SYSTEM(error, "cannot write to %s", folder->path.bytes)) && written;
}

bool workdir_prepare(const struct workdir *workdir, const struct trial *trial, const char *const *cells,
		     struct trial_folder *folder, struct error *error)
{
	char id[TRIAL_ID_SIZE];

	trial_id_text(trial, id);
	buffer_clear(&folder->path);
	buffer_add_text(&folder->path, workdir->path);
	buffer_add_text(&folder->path, "/");
	buffer_add_text(&folder->path, id);
	if (!make_fresh(folder->path.bytes, error))
		return false;
	for (size_t i = 0; i < workdir->deck_count; i++)
		if (!write_deck(&workdir->decks[i], trial, cells, folder, error))
			return false;
	return create(folder, "stdout", DEFFILEMODE, &folder->output, error) &&
	       create(folder, "stderr", DEFFILEMODE, &folder->errors, error);
}

/* A bare name is left alone: it may be a file that each trial writes, which a run by hand has also left here. */
const char *workdir_prefix(const struct workdir *workdir, const char *word, bool is_program)
{
	const bool is_dotted = strncmp(word, "./", 2) == 0;
	const bool is_relative =
		is_program ? *word != '/' && strchr(word, '/') : is_dotted || strncmp(word, "../", 3) == 0;

	if (!is_relative || (is_dotted && (!word[2] || is_taken(workdir, word + 2))))
		return "";
	return is_program || access(word, F_OK) == 0 ? workdir->here : "";
}
