#include "model/blend.h"

#include "math/linear.h"
#include "model/lineup.h"
#include "model/stack.h"

#include <math.h>

enum {
	MOST_RANKED_ROWS = 300 /* with more, the errors also show how members make up for each other */
};

/* Members that count for less are not worth their time in predictions. */
static const double LEAST_WEIGHT = 0.03;

/* Noise is the same for every member and hides their differences. It is only estimated, so not all is taken off. */
static const double NOISE_DISCOUNT = 0.9;

/* A weight falls as a power of the loss, which rises by one for this many rows, as the comparison gets surer. */
static const double FIRST_POWER = 2, ROWS_PER_POWER = 200;

/*
 * Where the target is best seen through a strong bend, a straight process errs widely among the small values. Held-out
 * errors miss that, as few trials are spent there.
 */
static const double STRAIGHTNESS_PENALTY = 0.3;

/* The members' held-out errors, a row each, on the rows that all of them have scored. */
static struct matrix common_errors(const struct record *records, size_t count, const struct dataset *data,
				   struct arena *scratch)
{
	const size_t scored = size_min(data->rows, HELD_OUT_ROWS);
	struct matrix errors = { arena_doubles(scratch, scored * count), 0, count };

	for (size_t i = 0; i < scored; i++) {
		const double y = data->task == TASK_BINARY ? data->y[i] > 0 : data->y[i];
		double *row = errors.at + errors.rows * count;
		bool complete = true;

		for (size_t m = 0; m < count; m++) {
			row[m] = (y - records[m].held_out.mean[i]) * sqrt(data->weight[i]);
			complete = complete && isfinite(row[m]);
		}
		errors.rows += complete;
	}
	return errors;
}

static double mean_absolute_error(struct matrix errors, size_t member)
{
	double sum = 1e-15;

	for (size_t i = 0; i < errors.rows; i++)
		sum += fabs(errors.at[i * errors.columns + member]);
	return sum / (double)size_max(errors.rows, 1);
}

static bool is_bent(const struct member *member)
{
	return member->feature_bends.count;
}

static double mean_bend(const struct member *members, size_t count)
{
	double mean = 0, bent = 0;

	for (size_t m = 0; m < count; m++)
		if (is_bent(&members[m]))
			mean += (members[m].figures.bend.amount - mean) / ++bent;
	return mean;
}

/* Weights that fall with each member's own loss, and sum to 1. Returns the loss that would just earn one. */
static double rank_weights(struct matrix errors, const struct member *members, const struct record *records,
			   double *weight)
{
	const size_t count = errors.columns;
	const double bend = mean_bend(members, count), power = FIRST_POWER + (double)errors.rows / ROWS_PER_POWER;
	double loss[MOST_MEMBERS] = { 0 }, total = 0;
	size_t best = 0;

	for (size_t m = 0; m < count; m++) {
		loss[m] = held_out_loss(mean_absolute_error(errors, m), records[m].optimism) *
			  (members[m].learner == &gp_learner && !is_bent(&members[m])
				   ? 1 + STRAIGHTNESS_PENALTY * bend * bend
				   : 1);
		best = loss[m] < loss[best] ? m : best;
	}

	const double noise_share = fmin(records[best].noise / (members[best].figures.error + 1e-300), 1);
	const double shared =
		NOISE_DISCOUNT * noise_share * fmin(held_out_loss(mean_absolute_error(errors, best), 0), loss[best]);

	for (size_t m = 0; m < count; m++)
		total += weight[m] = pow((loss[best] - shared) / (loss[m] - shared), power);
	for (size_t m = 0; m < count; m++)
		weight[m] /= total;
	return shared + (loss[best] - shared) * pow(LEAST_WEIGHT * total, -1 / power);
}

double blend_members(struct member *members, const struct record *records, size_t count, const struct dataset *data,
		     struct arena *scratch)
{
	const struct arena_mark mark = arena_mark(scratch);
	const struct matrix errors = common_errors(records, count, data, scratch);
	double squares[MOST_MEMBERS], weight[MOST_MEMBERS] = { 0 }, kept = 0, bar = 0;

	matrix_squares(errors, TRANSPOSED, squares);
	for (size_t m = 0; m < count; m++)
		members[m].figures.error = squares[m] / (double)size_max(errors.rows, 1);
	if (errors.rows > MOST_RANKED_ROWS)
		stack_weights(errors, records, weight);
	else
		bar = rank_weights(errors, members, records, weight);
	for (size_t m = 0; m < count; m++)
		kept += weight[m] = weight[m] < LEAST_WEIGHT ? 0 : weight[m];
	for (size_t m = 0; m < count; m++)
		members[m].figures.weight = weight[m] / kept;
	arena_rewind(scratch, mark);
	return data->task == TASK_REAL ? bar : 0;
}
