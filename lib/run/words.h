/* The command's words, filled in for one trial after another. */
#pragma once

#include "run/workdir.h"

struct words;

/* With no header, only {seed} and {trial_id} are filled in. What it returns lives in the setup's arena. */
MUST_USE struct words *words_parse(const struct rig_setup *setup, const struct header *header, struct error *error);
void words_release(struct words *words);

/*
 * The list ends with NULL and lasts until the next call. `workdir` may be NULL.
 * It fails if a cell would reach a shell that could take it for a command.
 */
MUST_USE const char *const *words_fill(struct words *words, const struct trial *trial, const struct workdir *workdir,
				       struct error *error);
