/* What a user's program must write when it stands in for a stage. docs/loops.md states the same. */
#pragma once

#include "space/space.h"

struct stage_run {
	const char *input, *output; /* paths; there may be no input */
	size_t count;		    /* the rows that were asked for, if any were */
	bool has_pool;		    /* which may run out, or lie beyond the space's ranges */
};

MUST_USE bool contract_check(struct arena *arena, const struct space *space, const char *stage,
			     const struct stage_run *run, struct error *error);
