/* A run in words. */
#pragma once

#include "run/campaign.h"

/* The latest round in one line: what has been spent, and each output's main score. */
const char *account_of_round(const struct campaign *campaign);

/* What was learned, from how much and how well, in several lines. */
const char *account_of_run(const struct campaign *campaign);
