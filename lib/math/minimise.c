#include "math/minimise.h"

#include "math/linear.h"

#include <math.h>
#include <nlopt.h>
#include <string.h>

enum {
	REMEMBERED_STEPS = 20,
	PATIENCE = 6 /* evaluations: more than a line search needs */
};

/* NLopt's line search cannot back away from an infinity. */
static const double WALL = 1e10;

/* NLopt's first step is as long as the gradient, and a long one lands in a corner that it never leaves. */
static const double FIRST_STEP = 0.25;

struct search {
	const struct minimisation *problem;
	nlopt_opt optimiser;
	double *best, least, milestone, scale;
	size_t evaluations, stalled;
};

static double evaluate(unsigned count, const double *at, double *gradient, void *context)
{
	struct search *search = context;
	const struct minimisation *problem = search->problem;
	const double value = problem->objective(problem->context, at, gradient);

	if (value < search->least) {
		search->least = value;
		memcpy(search->best, at, count * sizeof(*at));
	}
	if (value < search->milestone - problem->tolerance) {
		search->milestone = value;
		search->stalled = 0;
	}
	if (++search->stalled > PATIENCE || ++search->evaluations >= problem->evaluations)
		nlopt_force_stop(search->optimiser);
	if (!isfinite(value)) {
		memset(gradient, 0, count * sizeof(*gradient));
		return WALL;
	}
	if (search->scale == 0)
		search->scale = FIRST_STEP / fmax(sqrt(vector_dot(gradient, gradient, count)), FIRST_STEP);
	for (unsigned i = 0; i < count; i++)
		gradient[i] *= search->scale;
	return value * search->scale;
}

double minimise(const struct minimisation *problem, double *at, struct arena *scratch)
{
	const struct arena_mark mark = arena_mark(scratch);
	double *moving = arena_copy(scratch, at, problem->count, sizeof(*at)), last;
	struct search search = {
		.problem = problem,
		.optimiser = nlopt_create(NLOPT_LD_LBFGS, (unsigned)problem->count),
		.best = at,
		.least = INFINITY,
		.milestone = INFINITY,
	};

	/* However NLopt ends, even by rounding trouble, the best point seen is the answer. */
	nlopt_set_lower_bounds(search.optimiser, problem->low);
	nlopt_set_upper_bounds(search.optimiser, problem->high);
	nlopt_set_vector_storage(search.optimiser, REMEMBERED_STEPS);
	nlopt_set_min_objective(search.optimiser, evaluate, &search);
	nlopt_optimize(search.optimiser, moving, &last);
	nlopt_destroy(search.optimiser);
	arena_rewind(scratch, mark);
	return search.least;
}
