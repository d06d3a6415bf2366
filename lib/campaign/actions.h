/* What pipelines/round asks of a run's books. */
#pragma once

#include "campaign/aim.h"
#include "campaign/curve.h"
#include "campaign/plan.h"

struct campaign_request {
	const char *folder;
	const char *action;
	const char *const *operands;
	size_t operand_count;

	struct campaign_inputs inputs;
	struct plan_settings settings;
	struct aim_words aim;
};

/* A table is written as CSV, and any other reply as lines of a key, a space and a value. */
MUST_USE bool campaign_act(const struct campaign_request *request, struct writer *writer, struct error *error);
