#include "model/policy.h"

#include "model/anatomy.h"
#include "space/constraints.h"
#include "space/sobol.h"

#include <math.h>
#include <string.h>

enum {
	TRIES_PER_ACTION = 48, /* over the whole range */
	MOST_TRIES = 288,
	SWEEPS = 200, /* of those, where the constraints allow few actions */
	REFINEMENTS = 7,
	NEAR_TRIES_SHARE = 8 /* each refinement tries one in this many as many */
};

/* A best action is judged this many standard deviations of doubt below its mean, so that it is not a mere guess. */
#define CAUTION TUNE(CAUT, 0.25)

/* How many times the model's doubt an exploring policy varies its hopes by. */
#define DARING TUNE(DARE, 1)

/* A target counts as reached within this many standard deviations of a trial, or this share of the output's own. */
static const double REACH_DEVIATIONS = 2, REACH_SHARE = 0.01;

struct policy {
	const struct model *model;
	struct arena *arena;
	struct constraints *constraints;
	size_t action_count, *actions;
	size_t tries;
	double *design; /* tries by actions, from 0 to 1 */
	double *points, *centre;
	bool *allowed;
};

struct search {
	struct goal goal;
	struct random *explore;
	double worst; /* what a failed trial is taken to give */
	double *best;
	double utility;
	bool reached;
};

struct policy *policy_create(const struct model *model)
{
	const struct space *space = model->space;
	struct arena *arena = arena_create();
	struct policy *policy = ARENA_NEW(arena, struct policy, 1);
	const size_t actions = space_action_count(space), tries = size_min(TRIES_PER_ACTION * actions, MOST_TRIES);
	struct sobol *sobol = sobol_create(arena, actions, 0);

	*policy = (struct policy){
		.model = model,
		.arena = arena,
		.constraints = constraints_create(space),
		.actions = ARENA_NEW(arena, size_t, actions),
		.tries = tries,
		.design = arena_doubles(arena, tries * actions),
		.points = arena_doubles(arena, tries * space->input_count),
		.centre = arena_doubles(arena, actions),
		.allowed = ARENA_NEW(arena, bool, tries),
	};
	for (size_t v = 0; v < space->input_count; v++)
		if (space->variables[v].role == ROLE_ACTION)
			policy->actions[policy->action_count++] = v;
	for (size_t i = 0; i < tries; i++)
		sobol_next(sobol, policy->design + i * actions);
	return policy;
}

void policy_free(struct policy *policy)
{
	if (!policy)
		return;
	constraints_free(policy->constraints);
	arena_free(policy->arena);
}

/* Higher is better. `hope` is in standard deviations of the doubt. */
static double utility_of(struct goal goal, double value, double doubt, double noise, double hope)
{
	if (goal.aim != AIM_TARGET)
		return (goal.aim == AIM_MAXIMUM ? value : -value) + hope * doubt;

	const double miss = fmax(fabs(value - goal.value) - fmax(hope, 0) * doubt, 0);

	return -(miss * miss + noise * noise + (hope < 0 ? doubt * doubt : 0));
}

static double worst_utility(const struct model *model, struct goal goal)
{
	const struct response *response = &model->responses[model->spans[goal.variable].first];
	double worst = INFINITY;

	if (response->value.task == TASK_BINARY)
		return 0;
	for (size_t i = 0; i < response->measured.count; i++) {
		const double measured = response->measured.items[i];

		worst = fmin(worst, utility_of(goal, goal.variable == model->space->cost ? exp(measured) : measured, 0, 0, 0));
	}
	return worst;
}

/* Keeps the best of the first `count` points, if it beats the best so far. */
static void judge(struct policy *policy, struct search *search, size_t count)
{
	const struct model *model = policy->model;
	const struct goal goal = search->goal;
	const struct arena_mark mark = arena_mark(policy->arena);
	const struct forecast forecast = model_predict(model, goal.variable, policy->points, count, policy->arena);
	const double *failure = model_predict_failure(model, policy->points, count, policy->arena);
	const size_t levels = model_level_count(&model->space->variables[goal.variable]);
	const double scale = model->responses[model->spans[goal.variable].first].value.figures.scale;

	for (size_t i = 0; i < count; i++) {
		const double hope = search->explore ? DARING * random_normal(search->explore) : -CAUTION;
		const double chance = levels ? forecast.chance[i * levels + (size_t)goal.value] : NAN;
		const double wanted = goal.aim == AIM_MINIMUM ? 1 - chance : chance;
		const double plain = levels ? wanted + fmax(hope, 0) * forecast.doubt[i] :
					      utility_of(goal, forecast.value[i], forecast.doubt[i], forecast.noise[i], hope);
		/* A model that knows nothing yet takes the first action that is allowed. */
		const double utility = isnan(plain) ? 0 : plain - failure[i] * fmax(plain - search->worst, 0);

		if (!policy->allowed[i] || utility <= search->utility)
			continue;
		search->utility = utility;
		search->reached = levels ? wanted > 0.5 :
					   fabs(forecast.value[i] - goal.value) <=
						   REACH_DEVIATIONS * hypot(forecast.doubt[i], forecast.noise[i]) + REACH_SHARE * scale;
		memcpy(search->best, policy->points + i * model->space->input_count, model->space->input_count * sizeof(double));
	}
	arena_rewind(policy->arena, mark);
}

/*
 * Lays out `count` tries from the design, shifted. With a radius they stay that near the centre, but now and then
 * change a choice. Returns whether the constraints allow any.
 */
static bool lay_out(struct policy *policy, const double *situation, size_t count, double shift, double radius)
{
	const struct space *space = policy->model->space;
	bool any = false;

	for (size_t i = 0; i < count; i++) {
		double *point = memcpy(policy->points + i * space->input_count, situation, space->input_count * sizeof(double));

		for (size_t a = 0; a < policy->action_count; a++) {
			const struct variable *action = &space->variables[policy->actions[a]];
			const size_t values = variable_value_count(action);
			const double position = fmod(policy->design[i * policy->action_count + a] + shift * sqrt((double)a + 2), 1);
			const double reach = values ? fmax(radius, (model_level_count(action) ? 0.6 : 0.8) / (double)values) : radius;

			point[policy->actions[a]] =
				variable_at(action, radius > 0 ? clamp(policy->centre[a] + reach * (2 * position - 1), 0, 1) : position);
		}
		policy->allowed[i] = constraints_allow(policy->constraints, point);
		any = any || policy->allowed[i];
	}
	return any;
}

/* Tries ever nearer the best action. In more dimensions each round learns less, so there are more of them. */
static void refine(struct policy *policy, struct search *search)
{
	const size_t count = policy->tries / NEAR_TRIES_SHARE, rounds = REFINEMENTS * size_min(policy->action_count, 3);
	const double shrinkage = pow(0.35, 1 / (double)size_min(policy->action_count, 3));
	double radius = 1.5 * pow((double)policy->tries, -1 / (double)policy->action_count) / sqrt((double)policy->action_count);

	for (size_t round = 1; round <= rounds; round++, radius *= shrinkage) {
		for (size_t a = 0; a < policy->action_count; a++)
			policy->centre[a] = variable_position(&policy->model->space->variables[policy->actions[a]],
							      search->best[policy->actions[a]]);
		if (lay_out(policy, search->best, count, (double)round, radius))
			judge(policy, search, count);
	}
}

enum outcome policy_choose(struct policy *policy, struct goal goal, struct random *explore, double *point)
{
	struct search search = { goal, explore, worst_utility(policy->model, goal), point, -INFINITY, false };
	const double shift = explore ? 100 * random_uniform(explore) : 0;

	for (size_t a = 0; a < policy->action_count; a++)
		point[policy->actions[a]] = 0;
	for (size_t sweep = 0; sweep < SWEEPS && search.utility == -INFINITY && point_is_whole(policy->model->space, point); sweep++)
		if (lay_out(policy, point, policy->tries, shift + (double)sweep, 0))
			judge(policy, &search, policy->tries);
	if (search.utility == -INFINITY) {
		for (size_t a = 0; a < policy->action_count; a++)
			point[policy->actions[a]] = NAN;
		return OUTCOME_NO_ACTION;
	}
	if (!explore)
		refine(policy, &search);
	return goal.aim != AIM_TARGET || search.reached ? OUTCOME_REACHED : OUTCOME_OUT_OF_REACH;
}
