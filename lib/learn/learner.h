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
};

enum {
	/* Only the first rows need held-out predictions. Row i is in fold i % FOLDS. */
	HELD_OUT_ROWS = 20000,
	FOLDS = 5
};

struct fit_request {
	const struct dataset *data;
	size_t variant; /* which of the learner's forms; 0 is the usual one */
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
	double noise; /* the variance of a target of weight 1, or NAN if the learner cannot tell noise from error */
};

/* Features of several points: `count` rows. */
struct points {
	const double *x;
	size_t count;
};

struct learner {
	const char *name;
	const char *summary;

	/* Cannot fail. Leaves the parameters in the arena. */
	void (*fit)(struct arena *arena, const struct fit_request *request, struct fit *fit);

	/*
	 * Borrows the parameters, which may come from a damaged file: returns NULL if they cannot be this learner's.
	 * Threads may share the state that it returns.
	 */
	const void *(*open)(struct arena *arena, struct numbers parameters, size_t features);

	/* `variance` is the doubt about the mean, without noise, and may be NULL. Allocates only from scratch. */
	void (*predict)(const void *state, struct points points, double *mean, double *variance, struct arena *scratch);

	/* The doubt that points share, a.count by b.count. NULL for a learner that has no posterior. */
	void (*covariance)(const void *state, struct points a, struct points b, double *covariance,
			   struct arena *scratch);
};

extern const struct learner nets_learner, gp_learner, backprop_learner, forest_learner, boost_learner;
