#include "pick/prospect.h"

#include "base/parallel.h"
#include "model/anatomy.h"

#include <math.h>

enum {
	BLOCK_ROWS = 256
};

/* The cost is hoped to be this many standard deviations below its mean. More hope buys dear trials at cheap edges. */
static const double HOPE = 0.25;

struct survey {
	const struct model *model;
	struct points points;
	bool doubts;
	struct prospect *prospects;
	struct arena **scratch;
};

static void add_costs(const struct response *cost, struct points points, struct belief belief,
		      struct prospect *prospects, struct arena *scratch)
{
	const struct committee_figures *figures = &cost->value.figures;
	double lowest = INFINITY;

	for (size_t i = 0; i < cost->measured.count; i++)
		lowest = fmin(lowest, cost->measured.items[i]);
	committee_predict(&cost->value, points, belief, scratch);
	for (size_t i = 0; i < points.count; i++) {
		const double hoped =
			figures->centre + figures->scale * (belief.mean[i] - HOPE * sqrt(belief.variance[i]));

		prospects[i].cost = exp(isfinite(lowest) ? fmax(hoped, lowest) : hoped);
	}
}

static void survey_block(void *context, size_t block, size_t worker)
{
	const struct survey *survey = context;
	const struct model *model = survey->model;
	struct arena *scratch = survey->scratch[worker];
	const struct arena_mark mark = arena_mark(scratch);
	const size_t first = block * BLOCK_ROWS, count = size_min(BLOCK_ROWS, survey->points.count - first);
	const struct points points = { survey->points.x + first * model->features, count };
	const struct belief belief = { arena_doubles(scratch, count), arena_doubles(scratch, count) };
	const struct response *cost = model_cost(model), *failure = model_failure(model);
	struct prospect *prospects = survey->prospects + first;
	double *noise = arena_doubles(scratch, count);

	if (failure)
		committee_predict(&failure->value, points, belief, scratch);
	for (size_t i = 0; i < count; i++)
		prospects[i] = (struct prospect){ .cost = 1, .success = failure ? fmax(1 - belief.mean[i], 1e-3) : 1 };
	if (cost)
		add_costs(cost, points, belief, prospects, scratch);
	for (size_t r = 0; survey->doubts && r < model->output_responses; r++) {
		committee_predict(&model->responses[r].value, points, belief, scratch);
		response_noise(&model->responses[r], points, belief, noise, scratch);
		for (size_t i = 0; i < count; i++) {
			prospects[i].doubt += belief.variance[i];
			prospects[i].noise += noise[i];
		}
	}
	arena_rewind(scratch, mark);
}

struct prospect *prospects_survey(struct arena *arena, const struct model *model, struct points points, bool doubts,
				  size_t threads)
{
	struct arena *scratch = arena_create();
	struct survey survey = { model, points, doubts, ARENA_NEW(arena, struct prospect, points.count),
				 arena_children(scratch, threads) };

	parallel_for((points.count + BLOCK_ROWS - 1) / BLOCK_ROWS, threads, survey_block, &survey);
	arena_free(scratch);
	return survey.prospects;
}
