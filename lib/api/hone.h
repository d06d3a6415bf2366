/*
 * libhone: predict with a model that hone learned, and choose actions by it. Build with `pkg-config --cflags --libs
 * hone`. Nothing here prints or exits, and only the functions that take an error allocate.
 *
 * Threads may share a model; each needs predictors and policies of its own, which must be freed before the model.
 * A point is an array with a double for each input and action: a number, 0 or 1 for a bool, or a choice's level.
 */
#ifndef HONE_H
#define HONE_H

#include <stdbool.h>

#ifdef __cplusplus
extern "C" {
#endif
#pragma GCC visibility push(default)

/* A function that takes one returns NULL on failure, and fills it in unless it is NULL. */
struct hone_error {
	char message[1024];
};

struct hone_model *hone_model_load(const char *path, struct hone_error *error);
void hone_model_free(struct hone_model *model); /* accepts NULL, as the other two do */

int hone_point_size(const struct hone_model *model);

/* Where an input or action stands in a point, or -1. */
int hone_input_index(const struct hone_model *model, const char *name);

/* The number that stands for a level of the choice so named, or -1; and the reverse, or NULL. */
int hone_level_index(const struct hone_model *model, const char *name, const char *level);
const char *hone_level_name(const struct hone_model *model, const char *name, int level);

/* The columns of `hone predict`. */
struct hone_prediction {
	double value;	       /* Y_pred; for a bool or a choice, the likeliest level */
	double doubt;	       /* Y_sd */
	double noise;	       /* Y_noise */
	double failure;	       /* trial_failure, or 0 if no trial has failed */
	const double *chances; /* Y_prob by level, until the predictor is used again; NULL for a number */
};

/* For one output, or the cost. */
struct hone_predictor *hone_predictor_create(const struct hone_model *model, const char *output,
					     struct hone_error *error);
void hone_predictor_free(struct hone_predictor *predictor);

/* Every figure is NAN if the point holds a NAN or a value that its type forbids. */
struct hone_prediction hone_predict(struct hone_predictor *predictor, const double *point);

enum hone_aim {
	HONE_MAXIMIZE,
	HONE_MINIMIZE,
	HONE_TARGET
};

enum hone_outcome {
	HONE_CHOSEN,
	HONE_OUT_OF_REACH, /* the actions come as near to the target as any, but are expected to miss it */
	HONE_NO_ACTION	   /* an input is NAN or forbidden, or the constraints allow nothing; the actions are NAN */
};

/* The goal is written as for `hone predict`: "Y", "Y=LEVEL" or, for a target, "Y=NUMBER". */
struct hone_policy *hone_policy_create(const struct hone_model *model, enum hone_aim aim, const char *goal,
				       struct hone_error *error);
void hone_policy_free(struct hone_policy *policy);

/* Changes the goal's number or level. False, with nothing changed, if it has none or cannot take this one. */
bool hone_policy_retarget(struct hone_policy *policy, double target);

/* Reads the point's inputs and sets its actions. */
enum hone_outcome hone_choose(struct hone_policy *policy, double *point);

#pragma GCC visibility pop
#ifdef __cplusplus
}
#endif
#endif
