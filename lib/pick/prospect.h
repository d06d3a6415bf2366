/* Asks a model what to expect of trials. */
#pragma once

#include "learn/learner.h"
#include "pick/rule.h"

/* One for each point, given as features. Without `doubts` only the cost and success are filled in. */
struct prospect *prospects_survey(struct arena *arena, const struct model *model, struct points points, bool doubts,
				  size_t threads);
