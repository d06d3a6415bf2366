/* A run in words. */
#pragma once

#include "campaign/campaign.h"

/* The latest round in one line: what has been spent, and each output's main score. */
const char *account_of_round(const struct campaign *campaign);

/* The first few of them. */
const char *account_of_inputs(const struct campaign *campaign);

/* What was learned, from how much and how well, in several lines. */
const char *account_of_run(const struct campaign *campaign);

/* Where the latest scores come from, such as "on the test file"; "" for a round with none. */
const char *account_of_source(const struct table *curve);
