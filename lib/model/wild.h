/* Finds wild measurements: lone rows that are far from what all the others agree on. */
#pragma once

#include "model/committee.h"

/* Marks them in `wild`, which has room for every row, and returns how many there are. */
size_t wild_find(const struct dataset *data, const struct verdict *verdict, double noise, struct committee_plan plan,
		 bool *wild);
