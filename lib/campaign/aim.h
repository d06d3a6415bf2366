/* What a run's policy is after, and so how its test trials are judged. */
#pragma once

#include "campaign/campaign.h"

enum aim_kind {
	AIM_NONE,
	AIM_CLASS,  /* a trial succeeds if the output is `value` */
	AIM_TARGET, /* a number, to come near `value`, which may name a column */
	AIM_EXTREME /* a number, as high or as low as can be */
};

struct aim {
	enum aim_kind kind;
	const char *output, *value;
};

/* The values of predict's options of these names; at most one is not NULL. */
struct aim_words {
	const char *maximize, *minimize, *target;
};

MUST_USE bool aim_parse(const struct campaign *campaign, const struct aim_words *words, struct aim *aim,
			struct error *error);

/* This round's test trials. A target stands beside them as Y_pred, so that `hone test` measures the distance to it. */
void aim_write_tests(const struct campaign *campaign, const struct aim *aim, struct writer *writer);
