/* The inside of a model, for this folder and the rules that pick trials. */
#pragma once

#include "model/model.h"
#include "model/response.h"

/* The responses of one variable: one, or for a choice of three or more levels, one for each. */
struct span {
	size_t first, count;
};

struct model {
	struct arena *arena;
	enum model_kind kind;
	const struct space *space;
	size_t features;
	size_t rows;		/* that it was trained on */
	uint64_t *fingerprints; /* of those rows, sorted */
	struct points tried;	/* the features of up to REMEMBERED_ROWS of them */

	/* The outputs' responses come first, then the logarithm of the cost if there is one, and last failure. */
	size_t response_count, output_responses;
	struct response *responses;
	struct span *spans; /* for each variable */
};

/* An empty model, with each response's task set. It takes the arena and borrows the space. */
MUST_USE struct model *model_create(struct arena *arena, const struct space *space);

uint64_t model_fingerprint(const struct space *space, const double *values, uint64_t id);

bool point_is_whole(const struct space *space, const double *point);

/* The features of points; a point with a missing input gets the middle of the space. */
struct points model_encode(const struct model *model, const double *points, size_t count, struct arena *arena);

/* NULL if no trial has failed, or if the space has no cost or none has been seen. */
const struct response *model_failure(const struct model *model);
const struct response *model_cost(const struct model *model);
