/* What has been learned of a space: its outputs, their noise, and the cost and chance of failure of a trial. */
#pragma once

#include "base/progress.h"
#include "csv/writer.h"
#include "space/trials.h"

struct model;

enum model_kind {
	MODEL_OF_TRIALS,
	MODEL_OF_MISSES /* an error map: its one output is `miss`, or the size of the error */
};

struct fit_settings {
	enum model_kind kind;
	size_t learner; /* an index for model_learner_name; 0 is auto */
	uint64_t seed;
	size_t threads;
	bool only_to_write; /* saves the time that it takes to get ready to predict */
	struct progress progress;
};

/* The learners that users can name, in the form of cli_choices. */
const char *model_learner_name(size_t index, const char **summary);

/* Borrows the trials for the call, and their space for as long as the model lives. Even no rows will do. */
MUST_USE struct model *model_fit(const struct trials *trials, const struct fit_settings *settings);
void model_free(struct model *model); /* accepts NULL */

void model_write(const struct model *model, struct writer *writer);
MUST_USE struct model *model_read(const char *path, struct error *error);

const struct space *model_space(const struct model *model);
enum model_kind model_kind(const struct model *model);

/* Whether this trial was among the training rows: `values` has the inputs and outputs, and `id` may be 0. */
bool model_was_trained_on(const struct model *model, const double *values, uint64_t id);

/* Predictions of one variable, one for each point. All are NAN for a point with a missing input. */
struct forecast {
	double *value;	/* for a bool or choice, the likeliest level */
	double *doubt;	/* a standard deviation; for a bool or choice, of that level's chance */
	double *noise;	/* the standard deviation of one trial about the value */
	double *chance; /* points by levels, where a bool has the levels false and true; NULL for a number */
};

/* The levels of a forecast: 0 for a number. */
size_t model_level_count(const struct variable *variable);

/* Predicts an output or the cost. `points` is count by input_count. Threads may share a model. */
struct forecast model_predict(const struct model *model, size_t variable, const double *points, size_t count,
			      struct arena *arena);

bool model_has_failures(const struct model *model);

/* The chance that a trial fails at each point: zero if none has yet. */
double *model_predict_failure(const struct model *model, const double *points, size_t count, struct arena *arena);
