/* Sets a point's actions so as to get the most, the least or a given value of one output. */
#pragma once

#include "base/random.h"
#include "model/model.h"

enum aim {
	AIM_MAXIMUM,
	AIM_MINIMUM,
	AIM_TARGET
};

/* For a bool or a choice, `value` is the level whose chance is raised, or with AIM_MINIMUM lowered. */
struct goal {
	enum aim aim;
	size_t variable; /* an output or the cost */
	double value;
};

enum outcome {
	OUTCOME_REACHED,
	OUTCOME_OUT_OF_REACH, /* the actions are the best there are, but the model expects them to miss the target */
	OUTCOME_NO_ACTION     /* an input is missing, or the constraints allow nothing; the actions are NAN */
};

struct policy;

/* Borrows the model, whose space must have actions. Each thread needs its own. */
MUST_USE struct policy *policy_create(const struct model *model);
void policy_free(struct policy *policy); /* accepts NULL */

/* With a stream to explore from, the actions vary by the model's doubt. It allocates nothing. */
enum outcome policy_choose(struct policy *policy, struct goal goal, struct random *explore, double *point);
