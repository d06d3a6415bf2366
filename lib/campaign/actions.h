/* What pipelines/round asks of a run's books. bin/campaign.c lists the actions and their operands. */
#pragma once

#include "campaign/aim.h"
#include "campaign/inputs.h"
#include "campaign/plan.h"

enum {
	ACTION_MAX_OPERANDS = 4
};

/* What the user asked of the loop. */
struct campaign_request {
	const char *folder;
	struct campaign_inputs inputs;
	struct plan_settings settings;
	struct aim_words aim;
};

struct action;

/* NULL if there is none of that name. */
const struct action *action_find(const char *name);
size_t action_operand_count(const struct action *action);

/* Reads the books afresh, since other programs add to them, and adds its answers to *reply. */
MUST_USE bool action_run(const struct action *action, const struct campaign_request *request,
			 const char *const *operands, struct buffer *reply, struct error *error);

/* An answer is a key, a space, a value and a NUL. */
void reply_add(struct buffer *reply, const char *key, const char *value);
