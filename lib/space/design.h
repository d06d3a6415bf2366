/* Ways of laying points over a space's ranges. A design knows nothing of constraints. */
#pragma once

#include "space/space.h"

struct design {
	const char *name, *summary;
	bool needs_count;
	bool is_fixed; /* its points come once, and no other may stand in for one */
	void *(*start)(struct arena *arena, const struct space *space, size_t count, uint64_t seed);
	bool (*next)(void *state, double *point); /* false after a fixed design's last point */
};

extern const struct design random_design, grid_design;

const struct design *design_at(size_t index);

/* In the form of cli_choices. */
const char *design_name(size_t index, const char **summary);
