/* One learner in a committee, with the bends of inputs and target that it sees the data through. */
#pragma once

#include "learn/learner.h"
#include "math/bend.h"

enum bending {
	BEND_NOTHING,
	BEND_BOTH,    /* the learner finds the bends of the features and of the target itself */
	BEND_AS_FOUND /* it takes those of the best leader */
};

struct recipe {
	const char *name;
	const struct learner *learner;
	size_t variant;
	enum bending bending;
	double effort;
};

/* What a model file holds of a member, besides its names and arrays. Every field is a double. */
struct member_figures {
	double weight;
	double error;		 /* the held-out mean square */
	struct scaled_bend bend; /* of the target; a range of 0 for none */
	double bent_noise;
	double doubt_factor;   /* calibrates the learner's variance */
	double usual_variance; /* stands in for it where only the mean is asked for */
	double sharpness;      /* calibrates the chance of a class */
};

struct member {
	const char *name;
	const struct learner *learner;
	struct numbers parameters, feature_bends;
	struct member_figures figures;
	const void *state;
};

/* A number for each point: the standardised target, or for TASK_BINARY the chance of 1. */
struct belief {
	double *mean, *variance;
};

/* How a member did on rows that it had not seen; NAN where it cannot say. */
struct record {
	struct belief held_out;
	double noise;
	double optimism;
	double stretch; /* the size of its errors on the learner's own scale, over that on the committee's */
};

/* Fits and calibrates. `found` is for BEND_AS_FOUND. The member is not opened yet. */
struct record member_fit(struct arena *arena, struct member *member, const struct recipe *recipe,
			 struct fit_request request, struct bends found);

/* False if the parameters are not the learner's. */
MUST_USE bool member_open(struct arena *arena, struct member *member, size_t features);

struct query {
	enum task task;
	size_t features;
	struct points points;
};

/* Fills the belief, whose variance may be NULL. */
void member_predict(const struct member *member, struct query query, struct belief belief, struct arena *scratch);

/* Fills the mean and the lower triangle of the covariance. The learner must have a posterior. */
void member_covariance(const struct member *member, struct query query, double *mean, double *covariance,
		       struct arena *scratch);
