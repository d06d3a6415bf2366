/* Which columns a trial's results go in, whether those that a rig gave are good, and the row that reports them. */
#pragma once

#include "csv/writer.h"
#include "run/run.h"
#include "run/trial.h"

struct results;

/* Borrows the settings and the points' header. */
MUST_USE struct results *results_create(struct arena *arena, const struct run_settings *settings,
					const struct header *header, struct error *error);

/* The columns are known from the start with a space, and otherwise once a success has named them. */
bool results_known(const struct results *results);
void results_adopt(struct results *results, const struct trial *success);

/*
 * Makes a failure of a trial whose results are missing or of the wrong type.
 * Results that contradict the trial's inputs are an error, as they belong to some other point.
 */
MUST_USE bool results_judge(struct results *results, struct trial *trial, struct error *error);

/* Moves what a failed attempt used up into the trial's `spent` figures, and the reverse for its last attempt. */
void results_set_aside(const struct results *results, struct trial *trial);
void results_add_spent(const struct results *results, struct trial *trial);

/* Fixes the columns as they stand. */
void results_write_header(struct results *results, struct writer *writer);
void results_write_row(const struct results *results, const struct trial *trial, struct writer *writer);
