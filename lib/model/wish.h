/* A goal as users write it: `Y`, `Y=LEVEL`, `Y=NUMBER` or `Y=COLUMN`. */
#pragma once

#include "model/policy.h"

struct wish {
	struct goal goal;
	size_t column; /* that holds each row's target, or NOT_FOUND */
};

/* The header, which may be NULL, is that of the rows. Fails if the space has no actions. */
MUST_USE bool wish_parse(const struct space *space, enum aim aim, const char *text, const struct header *header,
			 struct wish *wish, struct error *error);

/* The goal for one row. */
MUST_USE bool wish_goal(const struct wish *wish, const struct space *space, const struct row *row, struct goal *goal,
			struct error *error);
