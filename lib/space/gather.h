/* Turning rows into trials, one at a time, for trials_read and trials_infer. */
#pragma once

#include "space/binding.h"
#include "space/trials.h"

struct gather {
	struct arena *arena;
	struct space *space;
	const struct binding *binding;
	struct trials *trials;
	size_t capacity;
};

MUST_USE bool gather_start(struct gather *gather, struct arena *arena, struct space *space, const struct header *header,
			   struct error *error);
MUST_USE bool gather_add(struct gather *gather, const struct row *row, struct error *error);

/* The trials if all went well; otherwise it frees them. */
MUST_USE struct trials *gather_finish(struct gather *gather, bool ok);

/* An error if a table has too many rows to keep, which also ends the reading of an endless stream. */
MUST_USE bool gather_check_size(const struct row *row, size_t rows, size_t columns, struct error *error);
