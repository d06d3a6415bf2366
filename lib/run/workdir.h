/* A folder for each trial, with the solver's input decks filled in and what it prints kept. */
#pragma once

#include "run/rig.h"

struct workdir;

struct trial_folder {
	struct buffer path;
	int output, errors; /* its files stdout and stderr */
};

/* Reads the templates and makes the parent folder. What it returns lives in the setup's arena. */
MUST_USE struct workdir *workdir_open(const struct rig_setup *setup, struct error *error);

/* The caller closes the two files, even after a failure. An earlier attempt's folder is kept under another name. */
MUST_USE bool workdir_prepare(const struct workdir *workdir, const struct trial *trial, const char *const *cells,
			      struct trial_folder *folder, struct error *error);

/* What to put before a word of the command, once it is filled in, so that it names the same file from inside a trial's
 * folder. */
const char *workdir_prefix(const struct workdir *workdir, const char *word, bool is_program);
