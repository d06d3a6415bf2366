/* One process keeps the books for a whole loop: starting one for each question would cost more than all the answers. */
#pragma once

#include "campaign/actions.h"

#include <stdio.h>

/*
 * Serves until the questions end. A question is an action and its operands, each ended by a NUL. A reply is the
 * action's answers, or one with the key "error", and then an empty one.
 */
MUST_USE bool clerk_serve(const struct campaign_request *request, FILE *questions, int replies, struct error *error);
