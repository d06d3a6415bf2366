/*
 * What backprop and boost share: FOLDS members that each learn without one fold and stop early by it, and whose
 * disagreement is the doubt. A member's output is the value, or for classes the log odds.
 */
#pragma once

#include "learn/learner.h"

enum {
	ENSEMBLE_BLOCK = 256 /* points predicted at once: their working set stays in the cache */
};

struct ensemble {
	enum task task;
	size_t features;
	const void *members;
	/* Fills FOLDS by points.count outputs, for at most ENSEMBLE_BLOCK points. It need not rewind the scratch. */
	void (*run)(const void *members, struct points points, float *outputs, struct arena *scratch);
};

/* A learner's `predict`, where the state is a struct ensemble. */
void ensemble_predict(const void *state, struct points points, double *mean, double *variance, struct arena *scratch);

/* Fills in the rest of a fit whose parameters open as this ensemble. */
void ensemble_finish(const struct ensemble *ensemble, const struct dataset *data, struct fit *fit,
		     struct arena *scratch);

static inline double ensemble_effort(const struct fit_request *request)
{
	return request->effort > 0 ? request->effort : 1;
}

static inline bool ensemble_holds_out(size_t member, size_t row)
{
	return row < HELD_OUT_ROWS && row % FOLDS == member;
}

/*
 * Calls `turn` for each member until it returns false, `turns` times at most and never twice at once. Short turns
 * keep two threads busy to the end, where five whole members would leave one idle for a third of the time.
 */
void ensemble_take_turns(const struct fit_request *request, size_t turns, bool (*turn)(void *context, size_t member),
			 void *context);

/* Early stopping. Start from { .best = INFINITY }. */
struct stopping {
	double best;
	size_t turns_since_kept;
};

/* Whether a member that has this loss on so many held-out rows is worth keeping in place of its earlier self. */
bool stopping_keeps(struct stopping *stopping, double loss, size_t rows);
