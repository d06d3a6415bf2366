/* A model's predictions, in the units of the space. */
#include "model/anatomy.h"

#include <math.h>

/* No class is ever ruled out. */
static const double LEAST_CHANCE = 1e-6;

static void forecast_number(const struct response *response, struct points points, struct forecast forecast,
			    struct arena *scratch)
{
	const struct committee_figures *figures = &response->value.figures;
	const struct belief belief = { forecast.value, forecast.doubt };

	committee_predict(&response->value, points, belief, scratch);
	response_noise(response, points, belief, forecast.noise, scratch);
	for (size_t i = 0; i < points.count; i++) {
		forecast.value[i] = figures->centre + figures->scale * forecast.value[i];
		forecast.doubt[i] = figures->scale * sqrt(forecast.doubt[i]);
		forecast.noise[i] = figures->scale * sqrt(forecast.noise[i]);
	}
}

/* The cost was learned as a logarithm. */
static void forecast_cost(const struct response *response, struct points points, struct forecast forecast,
			  struct arena *scratch)
{
	forecast_number(response, points, forecast, scratch);
	for (size_t i = 0; i < points.count; i++) {
		forecast.value[i] = exp(forecast.value[i] + forecast.noise[i] * forecast.noise[i] / 2);
		forecast.doubt[i] *= forecast.value[i];
		forecast.noise[i] *= forecast.value[i];
	}
}

/* Makes one point's chances sum to 1, and returns the likeliest level. */
static size_t normalise(double *chance, size_t levels)
{
	size_t best = 0;
	double sum = 0;

	for (size_t level = 0; level < levels; level++) {
		sum += chance[level] = fmax(chance[level], LEAST_CHANCE);
		best = chance[level] > chance[best] ? level : best;
	}
	for (size_t level = 0; level < levels; level++)
		chance[level] /= sum;
	return best;
}

static void forecast_class(const struct response *responses, size_t levels, struct points points,
			   struct forecast forecast, struct arena *scratch)
{
	const size_t count = points.count, learned = levels > 2 ? levels : 1;
	const struct belief all = { arena_doubles(scratch, learned * count), arena_doubles(scratch, learned * count) };

	for (size_t r = 0; r < learned; r++)
		committee_predict(&responses[r].value, points,
				  (struct belief){ all.mean + r * count, all.variance + r * count }, scratch);
	for (size_t i = 0; i < count; i++) {
		double *chance = forecast.chance + i * levels;

		for (size_t level = 0; level < levels; level++)
			chance[level] = levels > 2 ? all.mean[level * count + i]
					: level	   ? all.mean[i]
						   : 1 - all.mean[i];

		const size_t best = normalise(chance, levels);
		const double spread = levels ? chance[best] * (1 - chance[best]) : NAN;

		forecast.value[i] = levels ? (double)best : NAN;
		forecast.doubt[i] = sqrt(fmin(all.variance[(levels > 2 ? best * count : 0) + i], spread));
		forecast.noise[i] = sqrt(spread);
	}
}

size_t model_level_count(const struct variable *variable)
{
	return variable->type == TYPE_BOOL ? 2 : variable->type == TYPE_CHOICE ? variable->level_count : 0;
}

struct forecast model_predict(const struct model *model, size_t variable, const double *points, size_t count,
			      struct arena *arena)
{
	const struct response *response = &model->responses[model->spans[variable].first];
	const size_t levels = model_level_count(&model->space->variables[variable]);
	const bool classes = response->value.task == TASK_BINARY;
	const bool is_cost = variable == model->space->cost;
	const bool known =
		is_cost ? model_cost(model) != NULL : classes || response_has_seen_above(response, -INFINITY);
	const struct forecast forecast = { arena_doubles(arena, count), arena_doubles(arena, count),
					   arena_doubles(arena, count),
					   classes ? arena_doubles(arena, count * levels) : NULL };
	const struct arena_mark mark = arena_mark(arena);
	const struct points features = model_encode(model, points, count, arena);

	if (classes)
		forecast_class(response, levels, features, forecast, arena);
	else if (is_cost)
		forecast_cost(response, features, forecast, arena);
	else
		forecast_number(response, features, forecast, arena);
	for (size_t i = 0; i < count; i++) {
		if (known && point_is_whole(model->space, points + i * model->space->input_count))
			continue;
		forecast.value[i] = forecast.doubt[i] = forecast.noise[i] = NAN;
		for (size_t level = 0; classes && level < levels; level++)
			forecast.chance[i * levels + level] = NAN;
	}
	arena_rewind(arena, mark);
	return forecast;
}

double *model_predict_failure(const struct model *model, const double *points, size_t count, struct arena *arena)
{
	const struct response *failure = model_failure(model);
	double *chance = ARENA_NEW(arena, double, count);
	const struct arena_mark mark = arena_mark(arena);

	if (failure)
		committee_predict(&failure->value, model_encode(model, points, count, arena),
				  (struct belief){ chance, arena_doubles(arena, count) }, arena);
	for (size_t i = 0; i < count; i++)
		if (!point_is_whole(model->space, points + i * model->space->input_count))
			chance[i] = NAN;
	arena_rewind(arena, mark);
	return chance;
}
