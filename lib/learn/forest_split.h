/*
 * How a randomised tree splits a node. As in extremely randomised trees (Geurts, Ernst and Wehenkel, 2006), it draws
 * one threshold for each feature and takes the best. A large node then homes in on the best threshold of that
 * feature, so that a jump is placed as exactly as the rows allow.
 */
#pragma once

#include "base/random.h"
#include "learn/trees.h"

struct forest_data {
	size_t stride;
	const float *x; /* rows by stride, which is at least the number of features */
	const float *y, *weight;
};

struct forest_data forest_data_create(struct arena *arena, const struct dataset *data);

/* Of the rows that shape a node. */
struct node_summary {
	float mean;
	bool varies;
};

struct node_summary forest_summarise(const struct forest_data *data, struct node_rows node);

struct forest_split {
	size_t feature;
	float threshold;
};

/* False if no feature tells the shaping rows apart. */
MUST_USE bool forest_choose_split(const struct forest_data *data, struct node_rows node, struct node_summary summary,
				  struct random *random, struct forest_split *split);
