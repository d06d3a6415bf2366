/* One tree of a boosted sum: a Newton step on the loss, with splits found from histograms of binned features. */
#pragma once

#include "base/random.h"
#include "learn/bins.h"
#include "learn/trees.h"

/* The first two derivatives of the weighted loss, for one row or summed over several. */
struct pull {
	float slope, curvature;
};

struct boost_settings {
	size_t depth;
	float rate;	       /* the share of the Newton step that is taken */
	float ridge;	       /* added to the curvature of a leaf, which shrinks those with few rows */
	float least_curvature; /* of a leaf */
};

struct boost_grower;

/* Borrows everything. The rows that trees are grown on are numbered as in `bins`, and there are at most `rows`. */
struct boost_grower *boost_grower_create(struct arena *arena, const struct bins *bins, size_t rows, size_t features,
					 struct boost_settings settings, struct random *random);

/* Writes a tree to the draft, and adds its output to the score of every row. Only shaping rows need pulls. */
void boost_grow_tree(struct boost_grower *grower, struct node_rows root, const struct pull *pulls, float *scores,
		     struct tree_draft *draft);
