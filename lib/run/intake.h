/* Turns rows into trials: checks each point, repeats it, names it, and recalls what the journal knows of it. */
#pragma once

#include "base/map.h"
#include "run/journal.h"
#include "run/run.h"
#include "space/binding.h"

struct intake {
	const struct run_settings *settings;
	struct reader *reader;
	struct journal *journal; /* may be NULL */
	const struct binding *binding;
	double *values;
	uint64_t *name_hashes; /* 0 for a column that is no part of the point */

	struct row row;
	uint64_t point_hash;
	size_t repeats_left, position;

	struct map points; /* with a journal: from a point's hash to its place in `times` */
	size_t *times, capacity;
};

/* Set the first three members, and leave the rest zero. */
MUST_USE bool intake_open(struct intake *intake, struct arena *arena, struct error *error);
void intake_close(struct intake *intake);

/* Whether intake_next would return without waiting. */
bool intake_ready(struct intake *intake);

/* About how many trials are still to come, or NOT_FOUND. */
size_t intake_left(struct intake *intake);

/* Fills a trial that is new or was used before. It is settled unless it is TRIAL_PENDING. */
MUST_USE enum read_status intake_next(struct intake *intake, struct trial *trial, struct error *error);
