/* How much each member of a committee counts. */
#pragma once

#include "model/member.h"

/*
 * Sets every member's weight and error from its record. Weights sum to 1, and the slight ones are 0. Returns the
 * held_out_loss above which a further member would get no weight, or 0 if that cannot be told.
 */
double blend_members(struct member *members, const struct record *records, size_t count, const struct dataset *data,
		     struct arena *scratch);
