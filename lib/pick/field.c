#include "pick/field.h"

#include "math/simd.h"
#include "model/anatomy.h"

/* This share of the doubt goes to the gaps between trials, whatever the model thinks, so that none stays unseen. */
static const double EXPLORATION = 0.05;

/* No trial is taken to be more exact than this share of its own doubt, which also keeps floats from failing. */
static const float LEAST_NOISE_SHARE = 1e-3F, LEAST_NOISE = 1e-4F;

/* The doubt is multiplied by this power of the errors nearby, over their mean. The floor keeps any place from
 * vanishing. */
static const double EMPHASIS_POWER = 0.5, EMPHASIS_FLOOR = 0.05;

/* How fast loose doubt returns with the squared distance from a tried point, in units of the usual gap. */
static const double REGROWTH = 4;

/* What the model says at each point, before the terrain has had its say. */
struct ingredients {
	struct shared_doubt doubt;
	double *noise;
	double *emphasis; /* a factor on the standard deviation */
};

/* Where the model has erred it is likely to err again, more than its doubt admits. */
static double *emphasis_of(struct arena *arena, const struct response *response, const struct model *model,
			   const struct terrain *terrain)
{
	const struct committee_figures *figures = &response->value.figures;
	double *errors = arena_doubles(arena, terrain->tried), *noise = ARENA_NEW(arena, double, terrain->tried);
	double mean_error = 0, mean_noise = 0;

	response_noise(response, model->tried, (struct belief){ noise, noise }, noise, arena);
	for (size_t k = 0; k < terrain->tried; k++) {
		errors[k] = pow((response->measured.items[k] - response->held_out.items[k]) / figures->scale, 2);
		mean_error += isnan(errors[k]) ? 0 : errors[k] / (double)terrain->tried;
		mean_noise += noise[k] / (double)terrain->tried;
	}
	/* Errors that noise explains are no reason to go back. */
	for (size_t k = 0; k < terrain->tried; k++)
		errors[k] /= noise[k] + fmax(mean_error - mean_noise, 0.01 * mean_error) + 1e-300;

	/* A wild row may be the tip of a narrow peak, which a trial nearby would show. */
	for (size_t w = 0; w < response->wild.count; w++)
		if (response->wild.items[w] >= 0 && response->wild.items[w] < (double)terrain->tried)
			errors[(size_t)response->wild.items[w]] = (double)terrain->tried;

	double *emphasis = terrain_local_errors(arena, terrain, errors);
	const double noise_share = fmin(mean_noise / (mean_error + 1e-300), 1);

	for (size_t i = 0; i < terrain->count; i++)
		emphasis[i] = pow(emphasis[i] + EMPHASIS_FLOOR, EMPHASIS_POWER / 2 * (1 - noise_share));
	return emphasis;
}

static double *no_emphasis(struct arena *arena, size_t count)
{
	double *ones = arena_doubles(arena, count);

	for (size_t i = 0; i < count; i++)
		ones[i] = 1;
	return ones;
}

/* The doubt about a class is at its boundary already, which is where the errors are. */
static struct ingredients ask_model(struct arena *arena, const struct model *model, const struct response *response,
				    const struct shortlist *list, const struct terrain *terrain, size_t threads)
{
	const struct points points = { list->x, list->count };
	const struct ingredients parts = { committee_covariance(arena, &response->value, points, threads),
					   arena_doubles(arena, list->count),
					   response->value.task == TASK_REAL
						   ? emphasis_of(arena, response, model, terrain)
						   : no_emphasis(arena, list->count) };
	const struct belief belief = { parts.doubt.mean, arena_doubles(arena, list->count) };

	for (size_t i = 0; i < list->count; i++)
		belief.variance[i] = parts.doubt.covariance[i * list->count + i] + parts.doubt.loose[i];
	response_noise(response, points, belief, parts.noise, arena);
	return parts;
}

static struct ingredients take_given(struct arena *arena, const struct shortlist *list)
{
	const struct ingredients parts = { { NULL, ARENA_NEW(arena, double, (list->count * list->count)),
					     arena_doubles(arena, list->count) },
					   ARENA_NEW(arena, double, list->count),
					   no_emphasis(arena, list->count) };
	double most = 0;

	for (size_t i = 0; i < list->candidates; i++)
		most = fmax(most, list->prospects[i].doubt);
	for (size_t i = 0; i < list->count; i++)
		parts.doubt.loose[i] = i < list->candidates && most > 0 ? list->prospects[i].doubt / most : 1;
	return parts;
}

/* The standard deviation of the doubt that is shared only by nearness: the loose part, and exploration. */
static double *local_doubts(struct arena *arena, const struct ingredients *parts, const struct shortlist *list,
			    const struct terrain *terrain, double *mean_doubt)
{
	double *local = arena_doubles(arena, list->count), shares = 1e-300, doubts = 1e-300, gaps = 1e-300;

	for (size_t i = 0; i < list->candidates; i++) {
		const double share = list->share[i] * list->prospects[i].success * list->prospects[i].success;

		local[i] = fmax(parts->doubt.covariance[i * list->count + i], 0) + parts->doubt.loose[i];
		doubts += share * local[i] * parts->emphasis[i] * parts->emphasis[i];
		gaps += share * terrain->gap[i] * terrain->gap[i];
		shares += share;
	}
	*mean_doubt = fmax(doubts / shares, 1e-30);
	for (size_t i = 0; i < list->count; i++) {
		const double gap = terrain->gap[i], untried = -expm1(-REGROWTH * gap / sqrt(gaps / shares));

		local[i] =
			sqrt(parts->doubt.loose[i] * parts->emphasis[i] * parts->emphasis[i] * untried / *mean_doubt +
			     EXPLORATION * gap * gap * shares / gaps);
	}
	return local;
}

VECTORISED static void assemble(float *restrict covariance, const double *restrict lower, const double *restrict factor,
				const float *restrict likeness, const double *restrict local, size_t count)
{
	enum {
		TILE = 32
	};

	for (size_t i = 0; i < count; i++)
		for (size_t k = 0; k <= i; k++)
			covariance[i * count + k] = (float)(factor[i] * factor[k] * lower[i * count + k] +
							    local[i] * local[k] * likeness[i * count + k]);
	for (size_t tile = 0; tile < count; tile += TILE)
		for (size_t k = 0; k < size_min(tile + TILE, count); k++)
			for (size_t i = size_max(tile, k + 1); i < size_min(tile + TILE, count); i++)
				covariance[k * count + i] = covariance[i * count + k];
}

/* Takes column column' from the covariance, and sums up what is left. */
VECTORISED static void deflate(struct field *field, const float *restrict column)
{
	const float *restrict importance = field->importance;

	for (size_t i = 0; i < field->count; i++) {
		float *restrict row = field->covariance + i * field->count, sum = 0;

#pragma omp simd reduction(+ : sum)
		for (size_t k = 0; k < field->count; k++) {
			row[k] -= column[i] * column[k];
			sum += importance[k] * row[k] * row[k];
		}
		field->covered[i] = sum;
	}
}

struct field field_create(struct arena *arena, const struct model *model, size_t response, const struct shortlist *list,
			  const struct terrain *terrain, size_t threads)
{
	const size_t count = list->count;
	struct arena *scratch = arena_create();
	const struct ingredients parts =
		model ? ask_model(scratch, model, &model->responses[response], list, terrain, threads)
		      : take_given(scratch, list);
	float *importance = ARENA_NEW(arena, float, count);
	struct field field = { count,
			       ARENA_NEW(arena, float, (count * count)),
			       0,
			       ARENA_NEW(arena, float, count),
			       arena_doubles(arena, count),
			       importance };
	const double *local = local_doubts(scratch, &parts, list, terrain, &field.scale);

	for (size_t i = 0; i < count; i++) {
		parts.emphasis[i] /= sqrt(field.scale);
		importance[i] = (float)(list->share[i] * list->prospects[i].success);
	}
	assemble(field.covariance, parts.doubt.covariance, parts.emphasis, terrain->likeness, local, count);
	for (size_t i = 0; i < count; i++)
		field.noise[i] = (float)(parts.noise[i] / field.scale) +
				 LEAST_NOISE_SHARE * fabsf(field.covariance[i * count + i]) + LEAST_NOISE;
	deflate(&field, ARENA_NEW(scratch, float, count));
	arena_free(scratch);
	return field;
}

static float variance_of_trial(const struct field *field, size_t point)
{
	return fmaxf(field->covariance[point * field->count + point], 0) + field->noise[point];
}

double field_gain(const struct field *field, size_t point)
{
	return field->scale * field->covered[point] / variance_of_trial(field, point);
}

void field_observe(struct field *field, size_t point, struct arena *scratch)
{
	const struct arena_mark mark = arena_mark(scratch);
	const float scale = 1 / sqrtf(variance_of_trial(field, point));
	float *column = ARENA_NEW(scratch, float, field->count);

	for (size_t k = 0; k < field->count; k++)
		column[k] = scale * field->covariance[point * field->count + k];
	deflate(field, column);
	arena_rewind(scratch, mark);
}
