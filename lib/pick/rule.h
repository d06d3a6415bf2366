/* A rule says which candidates are worth trying. A new one is a file, and a line in rules.c. */
#pragma once

#include "model/model.h"

/* What a model expects of a trial at one point. Variances are summed over the outputs, each on its standard scale. */
struct prospect {
	double doubt, noise;
	double cost;	/* hopeful, but never below the lowest seen; 1 if there is no cost */
	double success; /* the chance that the trial does not fail */
};

struct pick_settings {
	size_t batch;
	double cost_weight; /* the power of the cost that a rule divides by */
	double max_cost;    /* of the whole batch */
	uint64_t seed;
	size_t threads;
};

/* Whole points of the space, `count` by input_count. */
struct point_list {
	const double *values;
	size_t count;
};

struct offer {
	const struct space *space;
	const struct model *model; /* or NULL, and then */
	const double *doubts;	   /* each candidate's variance from the user's own model */
	struct point_list candidates, pending;
};

/* The best first. A pick's origin is its place among the candidates. */
struct batch {
	size_t count;
	size_t *origin;
	const double *points;
};

/* A rule has one of the two functions. */
struct rule {
	const char *name;
	const char *summary;

	/* Judges each candidate alone, so that the best can be kept from a stream. NULL for both takes any. */
	double (*worth)(struct prospect prospect, double cost_weight);

	/* Chooses a whole batch from a fair sample of the candidates. */
	struct batch (*choose)(struct arena *arena, const struct offer *offer, const struct pick_settings *settings);
};

extern const struct rule gain_rule, variance_rule, variance_cost_rule, variance_noise_rule, random_rule;

/* The rules in the form of cli_choices, and by name or NULL. */
const char *rule_name(size_t index, const char **summary);
const struct rule *rule_find(const char *name);
