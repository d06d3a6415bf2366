/* The three ways of filtering candidate rows. Each writes a header and the rows that it keeps. */
#pragma once

#include "pick/rule.h"

enum {
	/* A stream may be endless, so no more than this many candidates are read. */
	MOST_CANDIDATES = 2000000,
	MOST_RANKED = 20000000, /* by a column, which is quicker */
	MOST_BATCH = 10000000
};

struct filter {
	struct reader *reader;
	struct writer *writer;
	const char *pending_path; /* may be NULL */
	struct pick_settings settings;
	bool cut_short; /* set if there were more candidates than were read */
};

/* By a rule, with either a model, or only a space and the Y_sd columns of the user's own model. */
MUST_USE bool filter_by_rule(struct filter *filter, const struct rule *rule, const struct model *model,
			     const struct space *space, struct error *error);

/* The rows with the highest or lowest numbers in a column, in that order. */
MUST_USE bool filter_by_column(struct filter *filter, const char *column, bool lowest, struct error *error);

/* Streams, keeping each row with a chance that rises with the error map's chance of a miss. */
MUST_USE bool filter_by_misses(struct filter *filter, const struct model *map, struct error *error);
