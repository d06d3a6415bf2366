/*
 * Decision trees: how they are written down while they grow, and how they are run. As parameters a tree is its nodes
 * in preorder, two numbers each: a feature counted from 1 and a threshold, or 0 and a leaf's value. A point goes to
 * the second branch if its feature, as a float, is above the threshold.
 */
#pragma once

#include "learn/learner.h"

/* Trees being written, one after another. Start from { 0 }; trees_pack releases the memory. */
struct tree_draft {
	float *numbers;
	size_t count, capacity;
};

void tree_add_split(struct tree_draft *draft, size_t feature, float threshold);
void tree_add_leaf(struct tree_draft *draft, double value);

/* Parameters: the task, then for each draft its number of nodes and its trees. */
struct numbers trees_pack(struct arena *arena, enum task task, struct tree_draft *drafts, size_t count);

/* The rows that reach a node. The first `shaping` of them choose its split; the others only follow. */
struct node_rows {
	uint32_t *rows;
	size_t count, shaping;
};

/* Reorders the rows, keeping the order within each branch. `above` is by position; `spare` has room for all. */
void node_rows_divide(struct node_rows node, const bool *above, uint32_t *spare, struct node_rows branches[2]);

/* The trees of one draft, ready to run. */
struct trees {
	size_t count;
	const struct tree *items;
};

/* Takes one draft's trees, at least one, off the front of the parameters. */
MUST_USE bool trees_unpack(struct arena *arena, struct numbers *parameters, size_t features, struct trees *trees);

/* Points in the form that trees read, and for each the running total of its leaves and of their squares. */
struct tree_points {
	const float *x;
	size_t count, stride;
	double *sums, *squares;
};

struct tree_points tree_points_create(struct arena *arena, struct points points, size_t features);

void trees_add_up(struct trees trees, struct tree_points points);
