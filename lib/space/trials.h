/* A table of trials as numbers. */
#pragma once

#include "csv/reader.h"
#include "space/space.h"

struct trials {
	const struct space *space;
	size_t rows;
	size_t skipped; /* rows left out for a missing input */
	double *values; /* rows by space->count; the outputs of a failed trial are NAN */
	bool *failed;
	uint64_t *ids; /* as binding_id gives them */
};

/* Reads to the end. A choice output gains the levels that the space did not list. The caller frees the trials. */
MUST_USE struct trials *trials_read(struct arena *arena, struct space *space, struct reader *reader,
				    struct error *error);

/* What the user has said of a table that has no space file. */
struct space_hints {
	const char *const *outputs, *const *inputs; /* no inputs: all other columns, bar hone's own and a row index */
	size_t output_count, input_count;
	const char *pool_path; /* adds levels and ranges; may be NULL */
};

/* As trials_read, with a space that is inferred from the rows and left in the arena. */
MUST_USE struct trials *trials_infer(struct arena *arena, const struct space_hints *hints, struct reader *reader,
				     struct error *error);

void trials_free(struct trials *trials); /* accepts NULL */
