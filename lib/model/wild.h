/* Finds wild measurements: lone rows that are far from what all the others agree on. */
#pragma once

#include "model/committee.h"

/* Given the verdict of a committee on all the rows, marks the wild ones and returns how many there are. */
size_t wild_find(const struct dataset *data, const struct committee *committee, const struct verdict *verdict,
		 struct committee_plan plan, bool *wild);
