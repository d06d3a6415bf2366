/* The files that the user gives a run, and the space that they describe. */
#pragma once

#include "csv/writer.h"
#include "space/space.h"

struct campaign_inputs {
	const char *space, *pool, *test, *import, *lookup; /* paths, any of which may be NULL */
	const char *const *outputs, *const *inputs;	   /* names, for a space that is inferred from the pool */
	size_t output_count, input_count;
	const char *seed; /* as typed; NULL for the run's own, or a fresh one */
};

/* The space file, or else what the pool and the tables of results imply. */
MUST_USE const struct space *inputs_space(struct arena *arena, const struct campaign_inputs *inputs,
					  struct error *error);

/* Whether every point of `narrow` is one of `wide`, as when rows have been struck from a pool. */
bool inputs_space_holds(const struct space *wide, const struct space *narrow);

/* Finds the tables' faults before any trial is paid for. *digest follows from the imported results, or is 0. */
MUST_USE bool inputs_check(struct arena *arena, const struct campaign_inputs *inputs, const struct space *space,
			   uint64_t *digest, struct error *error);

/* The rows that have a result, or say that they failed. The others, which *untried counts, are plans and no trials. */
MUST_USE bool inputs_write_imports(struct arena *arena, const char *path, const struct space *space,
				   struct writer *writer, size_t *untried, struct error *error);
