/*
 * The books of a run folder: what has been tried and spent, and which round is next. The rounds themselves are in
 * pipelines/. Whoever calls these holds the folder's lock.
 */
#pragma once

#include "campaign/files.h"
#include "campaign/inputs.h"
#include "csv/table.h"
#include "csv/writer.h"
#include "space/space.h"

enum use {
	USE_TRAIN,
	USE_TEST,
	USE_COUNT
};

/* The form of cli_choices. */
const char *use_name(size_t use, const char **summary);

struct spending {
	size_t trials, failed;
	size_t priced; /* the trials whose cost is known */
	double cost, dearest;
};

struct campaign {
	struct arena *arena;
	const char *folder;
	struct space *space;
	uint64_t seed;
	struct table *trials, *curve;

	size_t round;			 /* the first that is not finished; 0 is for imported results alone */
	struct spending imported, spent; /* only `spent` counts toward the limits */
	struct spending earlier;	 /* what had been spent when this round began */
	size_t tests;			 /* of those spent */
	size_t tried[USE_COUNT];	 /* in this round */
	size_t failed_in_a_row;		 /* the latest trials */
	size_t last_good_round;		 /* the latest in which a trial gave a result */
	size_t round_column, use_column; /* of the trials */
};

/* Checks the inputs, and sets the folder up or makes sure that they are the ones that it began with. */
MUST_USE bool campaign_begin(struct arena *arena, const char *folder, const struct campaign_inputs *inputs,
			     struct error *error);

/* The seed from which all of the run's others follow. A folder of another format is an error. */
MUST_USE bool campaign_read_seed(struct arena *arena, const char *folder, uint64_t *seed, struct error *error);

/* Release the campaign even if this fails. */
MUST_USE bool campaign_read(struct campaign *campaign, struct arena *arena, const char *folder, struct error *error);
void campaign_release(struct campaign *campaign);

/* For when the round has its row in the curve. */
void campaign_next_round(struct campaign *campaign);

const char *campaign_path(const struct campaign *campaign, const char *name);
const char *campaign_round_path(const struct campaign *campaign, size_t round, const char *name);
const char *campaign_points_path(const struct campaign *campaign, enum use use);

/* Whether this round has saved any points. */
bool campaign_round_is_open(const struct campaign *campaign);

/* A stream of the run's seed that belongs to one stage of one round. */
uint64_t campaign_seed(const struct campaign *campaign, size_t round, const char *stage);

/* Which trials to take, by use, from earlier rounds and from this one on. */
struct selection {
	bool earlier[USE_COUNT], current[USE_COUNT];
};

bool campaign_selects(const struct campaign *campaign, const struct selection *selection, const struct row *trial);
void campaign_write_trials(const struct campaign *campaign, const struct selection *selection, struct writer *writer);

/* The cell of that name, or "" if there is no such column. */
const char *cell_named(const struct row *row, const char *name);
