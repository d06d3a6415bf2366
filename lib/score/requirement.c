#include "score/requirement.h"

#include <math.h>
#include <string.h>

static const double TOTAL_RISK = 0.05;

/* Half of the risk is spent on this many looks: a run seldom ends at its very first ones. */
static const double EARLY_LOOKS = 6;

/*
 * No sample bounds a mean unless something bounds its terms, so a term yet unseen is taken to reach these multiples.
 * As errors, not squares: three times the largest seen, and four times the limit, which takes 80 rows to outweigh.
 * Only where all errors seen are under a fifth of the limit does that ease, down to twice the limit and 20 rows.
 */
static const double REACH_OF_LARGEST = 9, REACH_OF_LIMIT = 16;
static const double LEAST_REACH_OF_LIMIT = 4, MOST_REACH_OF_LARGEST = 400;

static bool find_metric(const char *name, enum metric *metric, struct error *error)
{
	struct buffer known = { 0 };

	for (*metric = 0; *metric < METRIC_COUNT; (*metric)++)
		if (name_equal(name, metric_name(*metric)))
			return true;
	for (enum metric other = 0; other < METRIC_COUNT; other++) {
		buffer_add_text(&known, other ? ", " : "");
		buffer_add_text(&known, metric_name(other));
	}
	error_set(error, "no metric is called '%s'; use one of %s", name, known.bytes);
	buffer_release(&known);
	return false;
}

static bool is_rate(enum metric metric)
{
	static const struct score none;
	size_t hits, count;

	return score_rate(&none, metric, &hits, &count);
}

static bool parse(char *text, struct requirement *requirement, struct error *error)
{
	char *sign = text + strlen(text);

	while (sign > text && *sign != '<' && *sign != '>')
		sign--;
	if (sign == text)
		return FAIL(error,
			    "write a metric, < or >, and a number, in quotes: 'rmse<0.1' or 'goal:success>0.95'");
	requirement->unfavourable = *sign == '<' ? SIDE_HIGH : SIDE_LOW;
	requirement->or_equal = sign[1] == '=';
	*sign = '\0';

	char *limit = sign + 1 + requirement->or_equal, *colon = strrchr(text, ':');

	limit += strspn(limit, " ");
	if (!number_parse(limit, &requirement->limit))
		return FAIL(error, "'%s' is not a number; write it as in 0.95 or 1e-3", limit);
	if (colon) {
		*colon = '\0';
		requirement->output = text;
	}
	if (!find_metric(colon ? colon + 1 : text, &requirement->metric, error))
		return false;
	if (is_rate(requirement->metric) && (requirement->limit < 0 || requirement->limit > 1))
		return FAIL(error, "a rate lies between 0 and 1; write 95%% as 0.95");
	return true;
}

bool requirement_parse(struct arena *arena, const char *text, struct requirement *requirement, struct error *error)
{
	*requirement = (struct requirement){ .text = text };
	if (parse(arena_text(arena, text), requirement, error))
		return true;
	error_prefix(error, "the requirement '%s'", text);
	return false;
}

bool requirement_concerns(const struct requirement *requirement, const struct score *score)
{
	return score_has(score, requirement->metric) &&
	       (!requirement->output || name_equal(requirement->output, score->output));
}

bool requirement_fits(const struct requirement *requirement, const struct score *scores, size_t count,
		      struct error *error)
{
	size_t named = NOT_FOUND;

	for (size_t i = 0; i < count; i++) {
		if (requirement_concerns(requirement, &scores[i]))
			return true;
		if (named == NOT_FOUND && (!requirement->output || name_equal(requirement->output, scores[i].output)))
			named = i;
	}
	if (named == NOT_FOUND)
		return FAIL(error, "the requirement '%s': no output is called '%s'; try '%s'", requirement->text,
			    requirement->output, scores[0].output);
	return FAIL(error, "the requirement '%s': %s has no %s; %s", requirement->text, scores[named].output,
		    metric_name(requirement->metric),
		    scores[named].kind == SCORE_NUMBER
			    ? "ask for rmse, mae or r2, or give --tolerance and ask for success"
			    : "ask for success or miss_rate");
}

/* The shares of all looks sum to one. */
static double look_risk(size_t look)
{
	const double later = EARLY_LOOKS + (double)look;

	return TOTAL_RISK * EARLY_LOOKS / ((later - 1) * later);
}

static double mean_bound(const struct tally *tally, double limit, enum side side, double risk)
{
	const double near_limit =
		clamp(MOST_REACH_OF_LARGEST * tally->largest, LEAST_REACH_OF_LIMIT * limit, REACH_OF_LIMIT * limit);

	return tally_bound(tally, fmax(REACH_OF_LARGEST * tally->largest, near_limit), side, risk);
}

/* From a bound on each of the squared error and the variance, which share the risk. */
static double r2_bound(const struct error_tally *errors, double limit, enum side side, double risk)
{
	const double rows = (double)errors->squared.count;
	double groups[TALLY_GROUPS];
	struct tally spread = { 0 };

	error_tally_spread(errors, groups);
	for (size_t i = 0; i < tally_groups(&errors->squared); i++)
		tally_add(&spread, groups[i]);

	const double variance = mean_bound(&spread, 0, side, risk / 2) * (double)spread.count / rows;
	const enum side other = side == SIDE_LOW ? SIDE_HIGH : SIDE_LOW;

	return 1 - mean_bound(&errors->squared, (1 - limit) * variance, other, risk / 2) / variance;
}

static double bound(const struct requirement *requirement, const struct score *score, double risk)
{
	const double limit = requirement->limit;
	const enum side side = requirement->unfavourable;
	size_t hits, count;

	if (score_rate(score, requirement->metric, &hits, &count))
		return rate_bound(hits, count, side, risk);
	switch (requirement->metric) {
	case METRIC_RMSE:
		return sqrt(mean_bound(&score->errors.squared, limit * limit, side, risk));
	case METRIC_MAE:
		return mean_bound(&score->errors.absolute, limit, side, risk);
	case METRIC_LOG_LOSS:
		return mean_bound(&score->log_loss, limit, side, risk);
	case METRIC_R2:
		return r2_bound(&score->errors, limit, side, risk);
	default:
		return (double)score->rows;
	}
}

double requirement_figure(const struct requirement *requirement, const struct score *score, size_t look)
{
	struct interval metrics[METRIC_COUNT];

	if (score->rows == 0)
		return NAN;
	if (look > 0)
		return bound(requirement, score, look_risk(look));
	score_metrics(score, 0, metrics);
	return metrics[requirement->metric].value;
}

bool requirement_met(const struct requirement *requirement, double figure)
{
	if (figure == requirement->limit)
		return requirement->or_equal;
	return requirement->unfavourable == SIDE_HIGH ? figure < requirement->limit : figure > requirement->limit;
}
