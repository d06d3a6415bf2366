/*
 * A constraint in the user's words, put into muparser's: input N becomes vN, a level becomes its index, and a
 * comparison becomes an operator of ours. What muparser would take in a sense that nobody means is refused.
 */
#pragma once

#include "space/space.h"

#define OPERATOR_LESS "#lt"
#define OPERATOR_AT_MOST "#le"
#define OPERATOR_MORE "#gt"
#define OPERATOR_AT_LEAST "#ge"
#define OPERATOR_EQUAL "#eq"
#define OPERATOR_UNEQUAL "#ne"

MUST_USE bool expression_translate(const struct space *space, const char *text, struct buffer *translation,
				   struct error *error);
