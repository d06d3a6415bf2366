/* The score of one output, and the table output,metric,value,low,high that reports it. */
#pragma once

#include "csv/writer.h"
#include "math/metrics.h"
#include "space/space.h"

enum score_kind {
	SCORE_NUMBER,
	SCORE_CLASS,
	SCORE_SUCCESS
};

enum score_kind score_kind_of(const struct variable *output);

/* One measurement beside what was expected. Of classes and successes only the equality of the two counts. */
struct comparison {
	double measured, predicted; /* with either NAN there is nothing to score */
	double deviation;	    /* of a number: the predicted standard deviation of one trial, or NAN */
	double chance;		    /* of a class: the chance that was given to the measured one, or NAN */
};

/* Set the first group of fields and zero the rest. */
struct score {
	const char *output;
	enum score_kind kind;
	double tolerance;     /* the largest error of a number that is no miss, or NAN */
	bool has_uncertainty; /* whether comparisons come with a deviation or a chance */

	size_t rows, misses;
	size_t with_deviation, covered;
	struct error_tally errors;
	struct tally log_loss;
};

/* Returns 1 for a miss, 0 for a hit and NAN if it cannot tell. */
double score_add(struct score *score, const struct comparison *comparison);

enum metric {
	METRIC_RMSE,
	METRIC_MAE,
	METRIC_R2,
	METRIC_COVERAGE,
	METRIC_ACCURACY,
	METRIC_LOG_LOSS,
	METRIC_SUCCESS,
	METRIC_MISS_RATE,
	METRIC_ROWS,
	METRIC_COUNT
};

const char *metric_name(enum metric metric);
bool score_has(const struct score *score, enum metric metric);

/* For a metric that is a rate, sets its two counts and returns true. */
bool score_rate(const struct score *score, enum metric metric, size_t *hits, size_t *count);

/* Every metric with its 95% interval. Those that the score does not have mean nothing. */
void score_metrics(const struct score *score, uint64_t seed, struct interval metrics[METRIC_COUNT]);

void summary_write_header(struct writer *writer);
void summary_write(struct writer *writer, const struct score *score, uint64_t seed);

/* The same rows from arrays of one output's values; for a bool or choice, its levels. */
void summary_write_values(struct writer *writer, const struct variable *output, const double *measured,
			  const double *predicted, size_t count, uint64_t seed);
