#include "score/summary.h"

#include "math/normal.h"

#include <float.h>

/* As in scikit-learn, so that a class that was thought impossible costs much but not infinity. */
static const double LEAST_CHANCE = DBL_EPSILON;

/* Whether the score can tell a miss from a hit. */
static bool score_judges(const struct score *score)
{
	return score->kind != SCORE_NUMBER || !isnan(score->tolerance);
}

static bool add_number(struct score *score, const struct comparison *comparison)
{
	const double size = fabs(comparison->predicted - comparison->measured);
	/* 1.1 against 1.0 is within 0.1, though not in binary. */
	const double rounding = DBL_EPSILON * (fabs(comparison->predicted) + fabs(comparison->measured));

	error_tally_add(&score->errors, comparison->measured, comparison->predicted);
	score->with_deviation += comparison->deviation >= 0;
	score->covered += size <= NORMAL_95 * comparison->deviation;
	return size > score->tolerance + rounding;
}

static bool add_class(struct score *score, const struct comparison *comparison)
{
	if (!isnan(comparison->chance))
		tally_add(&score->log_loss, -log(clamp(comparison->chance, LEAST_CHANCE, 1)));
	return comparison->predicted != comparison->measured;
}

double score_add(struct score *score, const struct comparison *comparison)
{
	if (isnan(comparison->measured) || isnan(comparison->predicted))
		return NAN;

	const bool miss = score->kind == SCORE_NUMBER ? add_number(score, comparison) : add_class(score, comparison);

	score->rows++;
	score->misses += miss;
	return score_judges(score) ? (double)miss : NAN;
}

const char *metric_name(enum metric metric)
{
	static const char *const names[METRIC_COUNT] = {
		[METRIC_RMSE] = "rmse",
		[METRIC_MAE] = "mae",
		[METRIC_R2] = "r2",
		[METRIC_COVERAGE] = "coverage",
		[METRIC_ACCURACY] = "accuracy",
		[METRIC_LOG_LOSS] = "log_loss",
		[METRIC_SUCCESS] = "success",
		[METRIC_MISS_RATE] = "miss_rate",
		[METRIC_ROWS] = "rows",
	};

	return names[metric];
}

bool score_has(const struct score *score, enum metric metric)
{
	switch (metric) {
	case METRIC_RMSE:
	case METRIC_MAE:
	case METRIC_R2:
		return score->kind == SCORE_NUMBER;
	case METRIC_COVERAGE:
		return score->kind == SCORE_NUMBER && score->has_uncertainty;
	case METRIC_ACCURACY:
		return score->kind == SCORE_CLASS;
	case METRIC_LOG_LOSS:
		return score->kind == SCORE_CLASS && score->has_uncertainty;
	case METRIC_SUCCESS:
	case METRIC_MISS_RATE:
		return score_judges(score);
	default:
		return true;
	}
}

bool score_rate(const struct score *score, enum metric metric, size_t *hits, size_t *count)
{
	if (metric == METRIC_COVERAGE) {
		*hits = score->covered;
		*count = score->with_deviation;
		return true;
	}
	*hits = metric == METRIC_MISS_RATE ? score->misses : score->rows - score->misses;
	*count = score->rows;
	return metric == METRIC_MISS_RATE || metric == METRIC_ACCURACY || metric == METRIC_SUCCESS;
}

void score_metrics(const struct score *score, uint64_t seed, struct interval metrics[METRIC_COUNT])
{
	const struct error_metrics errors = error_tally_metrics(&score->errors, seed);
	const double rows = (double)score->rows;
	size_t hits, count;

	for (enum metric metric = 0; metric < METRIC_COUNT; metric++)
		if (score_rate(score, metric, &hits, &count))
			metrics[metric] = interval_wilson(hits, count);
	metrics[METRIC_RMSE] = errors.rmse;
	metrics[METRIC_MAE] = errors.mae;
	metrics[METRIC_R2] = errors.r2;
	metrics[METRIC_LOG_LOSS] = tally_mean(&score->log_loss, seed);
	metrics[METRIC_ROWS] = (struct interval){ rows, rows, rows };
}

void summary_write_header(struct writer *writer)
{
	static const char *const names[] = { "output", "metric", "value", "low", "high" };

	writer_row(writer, names, COUNT_OF(names));
}

void summary_write(struct writer *writer, const struct score *score, uint64_t seed)
{
	struct interval metrics[METRIC_COUNT];

	score_metrics(score, seed, metrics);
	for (enum metric metric = 0; metric < METRIC_COUNT; metric++) {
		const bool repeats_accuracy = metric == METRIC_SUCCESS && score->kind == SCORE_CLASS;

		if (!score_has(score, metric) || repeats_accuracy)
			continue;
		writer_text(writer, score->output);
		writer_text(writer, metric_name(metric));
		writer_number(writer, metrics[metric].value);
		writer_number(writer, metrics[metric].low);
		writer_number(writer, metrics[metric].high);
		writer_end_row(writer);
	}
}

enum score_kind score_kind_of(const struct variable *output)
{
	return output->type == TYPE_BOOL || output->type == TYPE_CHOICE ? SCORE_CLASS : SCORE_NUMBER;
}

void summary_write_values(struct writer *writer, const struct variable *output, const double *measured,
			  const double *predicted, size_t count, uint64_t seed)
{
	struct score score = { .output = output->name, .kind = score_kind_of(output), .tolerance = NAN };

	for (size_t i = 0; i < count; i++)
		score_add(&score, &(struct comparison){ measured[i], predicted[i], NAN, NAN });
	summary_write(writer, &score, seed);
}
