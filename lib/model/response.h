/* All that a model knows of one number or one chance: its committee, its noise, and where it has erred. */
#pragma once

#include "model/committee.h"

enum {
	REMEMBERED_ROWS = 2000 /* a model keeps this many of its points, with their held-out predictions */
};

struct response {
	struct committee value;
	struct committee scatter; /* the noise companion, which has members only where the noise is uneven */
	/* At the model's remembered points, in the target's own units; NAN where there is none. */
	struct numbers measured, held_out;
	struct numbers wild; /* the rows whose measurements were set aside */
};

/* A target of NAN leaves its row out. Those of TASK_BINARY are 0 or 1. */
struct response response_fit(struct arena *arena, const struct dataset *data, struct committee_plan plan);

MUST_USE bool response_open(struct arena *arena, struct response *response);

/* Whether it was fitted to any target above this. */
bool response_has_seen_above(const struct response *response, double floor);

/* The variance of one trial about the truth, on the standard scale, given the belief at the points. */
void response_noise(const struct response *response, struct points points, struct belief belief, double *noise,
		    struct arena *scratch);
