/*
 * The one interface of all learners. A learner fits one number from features. What it has learned is a flat array of
 * parameters, which is all that a model file stores: `fit` makes the array, and `open` makes it ready to predict.
 */
#pragma once

#include "base/arena.h"
#include "base/progress.h"

enum task {
	TASK_REAL,  /* targets have mean 0 and variance 1 */
	TASK_BINARY /* targets are -1 or 1; the chance of 1 is normal_below(mean / sqrt(1 + variance)) */
};

/* Rows come in random order, so that any first few are a fair sample. There are at least two. */
struct dataset {
	enum task task;
	size_t rows, features;
	const double *x;      /* rows by features, mostly within 0..1 */
	const double *y;      /* one for each row */
	const double *weight; /* one for each row: the inverse of its share of noise, 1 for a usual row */
	const size_t *input;  /* for each feature, the input that it encodes; NULL if each has its own */
};

static inline size_t dataset_inputs(const struct dataset *data)
{
	return data->input ? data->input[data->features - 1] + 1 : data->features;
}

enum {
	/* Only the first rows need held-out predictions. Row i is in fold i % FOLDS. */
	HELD_OUT_ROWS = 20000,
	FOLDS = 5
};

/* Amounts for math/bend.h. */
struct bends {
	double *features; /* NULL for none */
	double target;
};

struct fit_request {
	const struct dataset *data;
	size_t variant;			 /* which of the learner's forms; 0 is the usual one */
	bool bend_features, bend_target; /* asks gp to find the bends that suit it, and to fit the data so bent */
	double effort; /* the share of its usual steps that an iterative learner may take; 0 means 1 */
	double bar;    /* it may give up once its held_out_loss looks set to stay above this; 0 for no bar */
	uint64_t seed;
	size_t threads; /* must not change the result */
	struct progress progress;
};

struct numbers {
	const double *items;
	size_t count;
};

struct fit {
	struct numbers parameters;
	/*
	 * What it predicts for each of the first HELD_OUT_ROWS rows without having seen that row, and its doubt there.
	 * The caller has filled both with NAN, and a learner that cannot afford every fold gives at least fold 0.
	 */
	double *held_out_mean, *held_out_variance;
	double noise;	 /* the variance of a target of weight 1, or NAN if the learner cannot tell noise from error */
	double optimism; /* by how much, beyond 1, its held-out squared error is to be multiplied to be honest */
	struct bends bends;
};

/* What learners are ranked by. It starts from absolute errors, as a few rows at the edges would rule their squares. */
static inline double held_out_loss(double mean_absolute_error, double optimism)
{
	return mean_absolute_error * mean_absolute_error * (1 + optimism);
}

/* Features of several points: `count` rows. */
struct points {
	const double *x;
	size_t count;
};

struct learner {
	const char *name;
	const char *summary;
	size_t most_rows; /* that it can afford; 0 for any number */

	/* Cannot fail. Leaves the parameters in the arena. */
	void (*fit)(struct arena *arena, const struct fit_request *request, struct fit *fit);

	/*
	 * Borrows the parameters, which may come from a damaged file: returns NULL if they cannot be this learner's.
	 * Threads may share the state that it returns.
	 */
	const void *(*open)(struct arena *arena, struct numbers parameters, size_t features);

	/* `variance` is the doubt about the mean, without noise, and may be NULL. Allocates only from scratch. */
	void (*predict)(const void *state, struct points points, double *mean, double *variance, struct arena *scratch);

	/* The means, and the doubt that points share as a lower triangle. NULL for a learner with no posterior. */
	void (*covariance)(const void *state, struct points points, double *mean, double *covariance,
			   struct arena *scratch);
};

extern const struct learner nets_learner, gp_learner, backprop_learner, forest_learner, boost_learner;
