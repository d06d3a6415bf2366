#include "model/member.h"

#include "math/normal.h"
#include "math/simd.h"
#include "model/calibrate.h"

#include <string.h>

enum {
	STRIP_ROWS = 16,
	BLOCK_ROWS = 256 /* points predicted at once: enough for BLAS, and few enough for the cache */
};

static struct points bend_points(const struct member *member, struct query query, struct arena *scratch)
{
	const size_t count = query.points.count;

	if (!member->feature_bends.count)
		return query.points;

	double *bent = arena_doubles(scratch, count * query.features), *column = arena_doubles(scratch, count);

	for (size_t j = 0; j < query.features; j++) {
		for (size_t i = 0; i < count; i++)
			column[i] = query.points.x[i * query.features + j];
		bend_values(member->feature_bends.items[j], column, count, column, NULL);
		for (size_t i = 0; i < count; i++)
			bent[i * query.features + j] = column[i];
	}
	return (struct points){ bent, count };
}

/* From the learner's scale to the committee's. Returns the mean, and sets the factor on standard deviations. */
static double translate(const struct member_figures *figures, enum task task, double mean, double variance,
			double *slope)
{
	if (task == TASK_BINARY) {
		const double scale = figures->sharpness / sqrt(1 + variance);

		*slope = normal_density(scale * mean) * scale;
		return normal_below(scale * mean);
	}
	*slope = 1;
	if (figures->bend.range > 0)
		mean = scaled_bend_undo(&figures->bend, mean, figures->bent_noise, slope);
	*slope *= sqrt(figures->doubt_factor);
	return mean;
}

static void translate_all(const struct member *member, enum task task, struct belief belief, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		const double variance = belief.variance ? belief.variance[i] : member->figures.usual_variance;
		double slope;

		belief.mean[i] = translate(&member->figures, task, belief.mean[i], variance, &slope);
		if (belief.variance)
			belief.variance[i] *= slope * slope;
	}
}

/* BLAS rounds the ragged end of a product differently, so a point's answer would depend on its place in a stream. */
static void ask_in_whole_strips(const struct member *member, struct query query, struct belief belief,
				struct arena *scratch)
{
	const size_t count = query.points.count, padded = (count + STRIP_ROWS - 1) / STRIP_ROWS * STRIP_ROWS;
	double *x = ARENA_NEW(scratch, double, (padded * query.features));
	double *mean = arena_doubles(scratch, padded),
	       *variance = belief.variance ? arena_doubles(scratch, padded) : NULL;

	memcpy(x, query.points.x, count * query.features * sizeof(*x));
	query.points = (struct points){ x, padded };
	member->learner->predict(member->state, bend_points(member, query, scratch), mean, variance, scratch);
	memcpy(belief.mean, mean, count * sizeof(*mean));
	if (variance)
		memcpy(belief.variance, variance, count * sizeof(*variance));
}

/* On the learner's own scale. */
static void ask_learner(const struct member *member, struct query query, struct belief belief, struct arena *scratch)
{
	for (size_t first = 0; first < query.points.count; first += BLOCK_ROWS) {
		const struct arena_mark mark = arena_mark(scratch);
		struct query block = query;

		block.points = (struct points){ query.points.x + first * query.features,
						size_min(BLOCK_ROWS, query.points.count - first) };
		ask_in_whole_strips(
			member, block,
			(struct belief){ belief.mean + first, belief.variance ? belief.variance + first : NULL },
			scratch);
		arena_rewind(scratch, mark);
	}
}

bool member_open(struct arena *arena, struct member *member, size_t features)
{
	if (!member->state && (!member->feature_bends.count || member->feature_bends.count == features))
		member->state = member->learner->open(arena, member->parameters, features);
	return member->state;
}

void member_predict(const struct member *member, struct query query, struct belief belief, struct arena *scratch)
{
	ask_learner(member, query, belief, scratch);
	translate_all(member, query.task, belief, query.points.count);
}

VECTORISED static void scale_triangle(double *restrict lower, const double *restrict scale, size_t size)
{
	for (size_t i = 0; i < size; i++)
		for (size_t k = 0; k <= i; k++)
			lower[i * size + k] *= scale[i] * scale[k];
}

void member_covariance(const struct member *member, struct query query, double *mean, double *covariance,
		       struct arena *scratch)
{
	const struct arena_mark mark = arena_mark(scratch);
	const size_t count = query.points.count;
	double *slopes = arena_doubles(scratch, count);

	member->learner->covariance(member->state, bend_points(member, query, scratch), mean, covariance, scratch);
	for (size_t i = 0; i < count; i++)
		mean[i] = translate(&member->figures, query.task, mean[i], fmax(covariance[i * count + i], 0),
				    &slopes[i]);
	scale_triangle(covariance, slopes, count);
	arena_rewind(scratch, mark);
}

static double *unknowns(struct arena *arena, size_t count)
{
	double *values = arena_doubles(arena, count);

	for (size_t i = 0; i < count; i++)
		values[i] = NAN;
	return values;
}

static double finite_mean(const double *values, size_t count)
{
	double sum = 0, seen = 1e-9;

	for (size_t i = 0; i < count; i++) {
		sum += isfinite(values[i]) ? values[i] : 0;
		seen += isfinite(values[i]);
	}
	return sum / seen;
}

/* Takes on the bends, and returns all the targets as the learner sees them. The bend is fitted to the first `rows`. */
static const double *adopt_bends(struct arena *arena, struct member *member, struct bends bends,
				 const struct dataset *data, size_t rows)
{
	if (bends.features)
		member->feature_bends = (struct numbers){ bends.features, data->features };
	if (bends.target == 0)
		return data->y;

	double *bent = arena_doubles(arena, data->rows);

	member->figures.bend = scaled_bend_fit(bends.target, data->y, rows, bent, NULL);
	scaled_bend_apply(&member->figures.bend, data->y + rows, data->rows - rows, bent + rows);
	return bent;
}

/* Rows that the learner could not afford are held out already. Their doubt would be dear, so it gets the usual one. */
static void score_unseen_rows(struct member member, const struct dataset *data, size_t first, struct belief held_out)
{
	const size_t rows = size_min(data->rows, HELD_OUT_ROWS);

	if (first >= rows)
		return;

	const struct query rest = { data->task, data->features, { data->x + first * data->features, rows - first } };
	struct arena *scratch = arena_create(); /* an open member is large, and a model may have hundreds */

	if (member_open(scratch, &member, data->features)) {
		ask_learner(&member, rest, (struct belief){ held_out.mean + first, NULL }, scratch);
		for (size_t i = first; i < rows; i++)
			held_out.variance[i] = member.figures.usual_variance;
	}
	arena_free(scratch);
}

/* Returns the noise on the committee's scale. */
static double calibrate(struct member_figures *figures, enum task task, struct held_out rows, double noise)
{
	double squared_slopes = 0, slope;

	if (task == TASK_BINARY) {
		figures->sharpness = calibrate_sharpness(rows);
		return 0;
	}
	if (isnan(noise)) {
		const struct calibration calibration = calibrate_doubt(rows, NAN);

		figures->doubt_factor = calibration.doubt_factor;
		noise = calibration.noise;
	}
	figures->bent_noise = noise;
	for (size_t i = 0; i < rows.rows; i++) {
		translate(figures, task, rows.y[i], 0, &slope);
		squared_slopes += slope * slope / figures->doubt_factor;
	}
	return noise * squared_slopes / (double)rows.rows;
}

static double summed_error(const double *targets, const double *predicted, size_t rows)
{
	double sum = 1e-15;

	for (size_t i = 0; i < rows; i++)
		sum += isfinite(predicted[i]) ? fabs(targets[i] - predicted[i]) : 0;
	return sum;
}

static bool varies(const double *values, size_t count)
{
	for (size_t i = 1; i < count; i++)
		if (values[i] != values[0])
			return true;
	return false;
}

struct record member_fit(struct arena *arena, struct member *member, const struct recipe *recipe,
			 struct fit_request request, struct bends found)
{
	const struct dataset *data = request.data;
	const size_t scored = size_min(data->rows, HELD_OUT_ROWS);
	const struct belief held_out = { unknowns(arena, scored), unknowns(arena, scored) };
	struct fit fit = { .held_out_mean = held_out.mean, .held_out_variance = held_out.variance };
	struct dataset seen = *data;

	*member = (struct member){ .name = recipe->name, .learner = recipe->learner, .figures.doubt_factor = 1 };
	if (recipe->learner->most_rows)
		seen.rows = size_min(seen.rows, recipe->learner->most_rows);
	request.bend_target = data->task == TASK_REAL && varies(data->y, size_min(seen.rows, 100));
	if (recipe->bending == BEND_AS_FOUND) {
		found.target = request.bend_target ? found.target : 0;
		seen.y = adopt_bends(arena, member, found, data, seen.rows);
		seen.x =
			bend_points(member, (struct query){ data->task, data->features, { data->x, seen.rows } }, arena)
				.x;
	}
	request.data = &seen;
	request.variant = recipe->variant;
	request.effort = recipe->effort;
	request.bend_features = recipe->bending == BEND_BOTH;
	request.bend_target = request.bend_target && recipe->bending == BEND_BOTH;
	recipe->learner->fit(arena, &request, &fit);

	const double *targets =
		recipe->bending == BEND_AS_FOUND ? seen.y : adopt_bends(arena, member, fit.bends, data, seen.rows);
	const struct held_out rows = { scored, targets, data->weight, held_out.mean, held_out.variance };

	member->parameters = fit.parameters;
	member->figures.usual_variance = finite_mean(held_out.variance, scored);
	score_unseen_rows(*member, data, seen.rows, held_out);

	const double noise = calibrate(&member->figures, data->task, rows, fit.noise);
	const double own_error = summed_error(targets, held_out.mean, scored);

	translate_all(member, data->task, held_out, scored);
	return (struct record){ held_out, noise, fit.optimism,
				own_error / summed_error(data->y, held_out.mean, scored) };
}
