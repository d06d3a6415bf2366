/* Several learners that predict one number or one chance together, weighted by their held-out errors. */
#pragma once

#include "model/lineup.h"

/* Every field is a double, as a model file holds them. */
struct committee_figures {
	double centre, scale; /* of the target; for a chance, 0 and 1 */
	double doubt_factor;
	double noise;			 /* of a usual row, on the standard scale */
	double flat_mean, flat_variance; /* the belief everywhere if there are no members */
};

struct committee {
	enum task task;
	size_t features;
	struct committee_figures figures;
	size_t count;
	struct member *members;
};

struct committee_plan {
	size_t learner;
	enum duty duty;
	uint64_t seed;
	size_t threads;
	struct progress progress;
};

/* What fitting found besides, on the standard scale, for the first HELD_OUT_ROWS rows. */
struct verdict {
	size_t rows;
	double *y; /* for a chance, 0 or 1 */
	struct belief held_out;
	double noise; /* of a row of weight 1 */
};

/* Of its held-out errors, each times its weight unless that is NULL. */
double verdict_mean_square(const struct verdict *verdict, const double *weight);

/* Takes any number of rows. Unlike a learner's, the targets are in their own units. */
struct committee committee_fit(struct arena *arena, const struct dataset *data, struct committee_plan plan,
			       struct verdict *verdict);

/* Readies it to predict. False if a member's parameters are damaged. */
MUST_USE bool committee_open(struct arena *arena, struct committee *committee);

/* On the standard scale. The variance may be NULL, which is much faster. */
void committee_predict(const struct committee *committee, struct points points, struct belief belief,
		       struct arena *scratch);

/* The doubt at some points, as the rule that picks among them needs it. */
struct shared_doubt {
	double *mean;
	double *covariance; /* a lower triangle */
	double *loose;	    /* further variance, from members that cannot say how points share it */
};

struct shared_doubt committee_covariance(struct arena *arena, const struct committee *committee, struct points points,
					 size_t threads);
