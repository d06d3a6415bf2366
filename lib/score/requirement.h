/* A demand on a score, such as rmse<0.1 or goal:success>0.95. */
#pragma once

#include "score/summary.h"

struct requirement {
	const char *text;
	const char *output; /* NULL for every output that has the metric */
	enum metric metric;
	enum side unfavourable; /* SIDE_HIGH for < and <= */
	bool or_equal;
	double limit;
};

/* Borrows the text. */
MUST_USE bool requirement_parse(struct arena *arena, const char *text, struct requirement *requirement,
				struct error *error);

bool requirement_concerns(const struct requirement *requirement, const struct score *score);

/* Concerning none of the scores is an error. */
MUST_USE bool requirement_fits(const struct requirement *requirement, const struct score *scores, size_t count,
			       struct error *error);

/*
 * The figure to hold against the limit; NAN, which meets nothing, if no row was scored. For look 0 it is the estimate.
 * For looks 1, 2, 3... it is an unfavourable bound, such that all looks together pass a model that falls short with a
 * chance of at most 5%.
 */
double requirement_figure(const struct requirement *requirement, const struct score *score, size_t look);

bool requirement_met(const struct requirement *requirement, double figure);
