/* What a model can say of itself. */
#pragma once

#include "model/model.h"

struct member_share {
	const char *name;
	double weight;
	double error; /* the root mean square on held-out rows: in the output's units, or of a chance */
};

/* An output's members, the weightiest first. Returns how many there are. */
size_t model_members(const struct model *model, size_t variable, struct member_share **found, struct arena *arena);

/* For each input, its share of the change in an output's prediction when that input alone is shuffled. */
double *model_importance(const struct model *model, size_t variable, struct arena *arena);

/* Some training rows' results, beside what was predicted for them while they were held out. */
struct held_out_pairs {
	size_t count;
	double *measured, *predicted; /* levels, for a bool or a choice */
};

struct held_out_pairs model_held_out(const struct model *model, size_t variable, struct arena *arena);

size_t model_rows(const struct model *model);

/* How many of those that it remembers it left out of an output's fit as wild measurements. */
size_t model_wild_rows(const struct model *model, size_t variable);
