/* Tested rows as the training set of an error map: the situation of each test, and how badly it went. */
#pragma once

#include "space/trials.h"

/* What a tested row says of one output. Each is NAN if it says nothing. */
struct residual {
	double error;	     /* predicted less measured; for a bool, from the predicted chance */
	double doubt, noise; /* as variances */
};

struct tested {
	struct trials *trials; /* the inputs without the actions, and one output: miss, or else error_size */
	size_t output_count;
	struct residual *residuals; /* rows by the space's outputs; NULL unless they were asked for */
};

/* Reads to the end, leaving out rows that were not scored. The caller releases the result, even after a failure. */
MUST_USE bool tested_read(struct tested *tested, struct arena *arena, const struct space *space, struct reader *reader,
			  bool wants_residuals, struct error *error);
void tested_release(struct tested *tested);

/* The worst regions, in sentences. Needs the residuals. */
void errormap_explain(const struct tested *tested, uint64_t seed, struct buffer *text);
