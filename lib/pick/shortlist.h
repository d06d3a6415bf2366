/* The few hundred points among which the gain rule weighs every pair. */
#pragma once

#include "learn/learner.h"
#include "pick/rule.h"

/* First the candidates, then the points that count as tried although the model has no result for them. */
struct shortlist {
	size_t count, candidates, features;
	double *points, *x;
	size_t *origin;
	double *share; /* of the offer's candidates that each stands for */
	struct prospect *prospects;
};

/* Up to `size` different candidates, drawn by their promise. */
struct shortlist shortlist_draw(struct arena *arena, const struct offer *offer, const struct pick_settings *settings,
				size_t size);
