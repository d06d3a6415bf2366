/*
 * The search sweeps the actions' whole range, and then closes in on the best. It does both by the model's mean alone,
 * and after each lets the doubt decide among a few finalists.
 */
#include "model/policy.h"

#include "model/anatomy.h"
#include "model/merit.h"
#include "space/constraints.h"
#include "space/sobol.h"

#include <math.h>
#include <string.h>

enum {
	BLOCK = 16, /* points judged at once */
	SWEEP_PER_ACTION = 32,
	MOST_SWEEP = 256,     /* unless a choice has too many levels for that */
	MOST_DRAWS = 20000,   /* in one sweep, where the constraints allow few actions */
	DRAWS_PER_MOVE = 8,   /* likewise, for each point near the best */
	STEPS_PER_ACTION = 5, /* of closing in: a step gains less the more actions there are */
	MOST_STEPPED_ACTIONS = 8,
	/* Doubles of scratch for each point: a row of a process's covariance, and a net's slopes. */
	SCRATCH_PER_POINT = 1 << 14,
	SCRATCH_PER_FEATURE = 64
};

/* The radius shrinks by this much in one step for each action, about as fast as the best of a block can close in. */
static const double SHRINKAGE = 0.27;

/* The chance that a move draws a choice anew. Its levels have no order, so none is nearer than another. */
static const double LEVEL_CHANGE = 0.2;

/* Exploring tries as many actions anywhere as near the best, at radii between these. */
static const double WIDEST_DETOUR = 0.3, NARROWEST_DETOUR = 0.01;

static const double ANYWHERE = INFINITY;

struct block {
	size_t count;
	double *points;
};

struct policy {
	const struct model *model;
	struct arena *arena;
	struct constraints *constraints;
	size_t inputs, action_count, *actions;
	size_t sweep;
	double *design; /* sweep by actions, from 0 to 1 */
	struct block tries, finalists;
};

struct search {
	struct policy *policy;
	struct judge judge;
	struct random *random;
	size_t drawn;
	double *best;
	struct merit merit; /* of the best */
};

/* A power of two, at which Sobol points are even enough to meet every level of a choice. */
static size_t sweep_size(const struct policy *policy)
{
	size_t least = size_min(SWEEP_PER_ACTION * policy->action_count, MOST_SWEEP), size = BLOCK;

	for (size_t a = 0; a < policy->action_count; a++)
		least = size_max(least, 2 * model_level_count(&policy->model->space->variables[policy->actions[a]]));
	while (size < least)
		size *= 2;
	return size;
}

/* Leaves the arena a spare block for all that judging takes. */
static void reserve_scratch(struct policy *policy)
{
	const struct arena_mark mark = arena_mark(policy->arena);

	*arena_doubles(policy->arena, BLOCK * (SCRATCH_PER_POINT + SCRATCH_PER_FEATURE * policy->model->features)) = 0;
	arena_rewind(policy->arena, mark);
}

struct policy *policy_create(const struct model *model)
{
	const struct space *space = model->space;
	struct arena *arena = arena_create();
	struct policy *policy = ARENA_NEW(arena, struct policy, 1);

	*policy = (struct policy){
		.model = model,
		.arena = arena,
		.constraints = constraints_create(space),
		.inputs = space->input_count,
		.actions = ARENA_NEW(arena, size_t, space->input_count),
		.tries.points = arena_doubles(arena, BLOCK * space->input_count),
		.finalists.points = arena_doubles(arena, BLOCK * space->input_count),
	};
	for (size_t v = 0; v < space->input_count; v++)
		if (space->variables[v].role == ROLE_ACTION)
			policy->actions[policy->action_count++] = v;
	policy->sweep = sweep_size(policy);
	policy->design = arena_doubles(arena, policy->sweep * policy->action_count);

	struct sobol *sobol = sobol_create(arena, policy->action_count, 0);

	for (size_t i = 0; i < policy->sweep; i++)
		sobol_next(sobol, policy->design + i * policy->action_count);
	reserve_scratch(policy);
	return policy;
}

void policy_free(struct policy *policy)
{
	if (!policy)
		return;
	constraints_free(policy->constraints);
	arena_free(policy->arena);
}

static double *copy_point(const struct policy *policy, struct block *block, size_t slot, const double *point)
{
	return memcpy(block->points + slot * policy->inputs, point, policy->inputs * sizeof(double));
}

/* The action's value at `position`, from 0 to 1, of the stretch within the radius of its present one. */
static double move(const struct variable *action, double value, double radius, double position)
{
	const size_t values = variable_value_count(action);

	if (isinf(radius))
		return variable_at(action, position);
	if (model_level_count(action))
		return position < LEVEL_CHANGE ? variable_at(action, position / LEVEL_CHANGE) : value;

	/* However small the radius, a whole number now and then moves to its neighbour. */
	const double reach = values ? fmax(radius, (0.5 + LEVEL_CHANGE) / (double)values) : radius;

	return variable_at(action, variable_position(action, value) + reach * (2 * position - 1));
}

/* Adds a point near the best to the tries, if the constraints allow it. */
static void draw(struct search *search, double radius)
{
	struct policy *policy = search->policy;
	double *point = copy_point(policy, &policy->tries, policy->tries.count, search->best);

	for (size_t a = 0; a < policy->action_count; a++) {
		const size_t v = policy->actions[a];
		const double position = search->drawn < policy->sweep
						? policy->design[search->drawn * policy->action_count + a]
						: random_uniform(search->random);

		point[v] = move(&policy->model->space->variables[v], point[v], radius, position);
	}
	search->drawn++;
	policy->tries.count += constraints_allow(policy->constraints, point);
}

/* Judges and empties the block. Its best point becomes the search's, if it is better. */
static void take_best(struct search *search, struct block *block, enum outlook outlook)
{
	if (!block->count)
		return;

	struct policy *policy = search->policy;
	const struct arena_mark mark = arena_mark(policy->arena);
	const struct merit *merits =
		judge_points(&search->judge, outlook, search->random, block->points, block->count, policy->arena);

	for (size_t i = 0; i < block->count; i++) {
		if (merits[i].worth > search->merit.worth) {
			search->merit = merits[i];
			memcpy(search->best, block->points + i * policy->inputs, policy->inputs * sizeof(double));
		}
	}
	block->count = 0;
	arena_rewind(policy->arena, mark);
}

/* Worths under different outlooks cannot be compared, so the best so far starts the tries and is judged again. */
static void start_again(struct search *search)
{
	search->policy->tries.count = 1;
	copy_point(search->policy, &search->policy->tries, 0, search->best);
	search->merit.worth = -INFINITY;
}

static void decide_among_finalists(struct search *search)
{
	search->merit.worth = -INFINITY;
	take_best(search, &search->policy->finalists, OUTLOOK_CAUTIOUS);
}

/* Judges and empties the tries. Each takes the place of the weakest finalist, if it is better. */
static void admit_finalists(struct search *search, double worths[BLOCK])
{
	struct policy *policy = search->policy;
	const struct arena_mark mark = arena_mark(policy->arena);
	const struct merit *merits = judge_points(&search->judge, OUTLOOK_QUICK, NULL, policy->tries.points,
						  policy->tries.count, policy->arena);

	for (size_t i = 0; i < policy->tries.count; i++) {
		const bool has_room = policy->finalists.count < BLOCK;
		size_t slot = has_room ? policy->finalists.count++ : 0;

		for (size_t other = 1; !has_room && other < BLOCK; other++)
			slot = worths[other] < worths[slot] ? other : slot;
		if (has_room || merits[i].worth > worths[slot]) {
			worths[slot] = merits[i].worth;
			copy_point(policy, &policy->finalists, slot, policy->tries.points + i * policy->inputs);
		}
	}
	policy->tries.count = 0;
	arena_rewind(policy->arena, mark);
}

/* False if the constraints allow no action. */
static bool sweep(struct search *search)
{
	struct policy *policy = search->policy;
	double worths[BLOCK] = { 0 };

	for (size_t block = 0; block < policy->sweep / BLOCK; block++) {
		while (policy->tries.count < BLOCK && search->drawn < MOST_DRAWS)
			draw(search, ANYWHERE);
		if (policy->tries.count)
			admit_finalists(search, worths);
	}
	decide_among_finalists(search);
	return search->merit.worth > -INFINITY;
}

static void draw_block(struct search *search, double radius, size_t count)
{
	for (size_t i = 0; i < DRAWS_PER_MOVE * count && search->policy->tries.count < count; i++)
		draw(search, radius);
}

/* The mean may lead where the model only guesses, so the finalists are points along the whole way. */
static void close_in(struct search *search)
{
	struct policy *policy = search->policy;
	const double actions = (double)policy->action_count;
	const size_t stepped = size_min(policy->action_count, MOST_STEPPED_ACTIONS), steps = STEPS_PER_ACTION * stepped;
	double radius = 1.5 * pow((double)policy->sweep, -1 / actions) / sqrt(actions); /* the sweep's gaps */

	start_again(search);
	copy_point(policy, &policy->finalists, 0, search->best);
	policy->finalists.count = 1 + size_min(steps, BLOCK - 1);
	for (size_t step = 0; step < steps; step++) {
		draw_block(search, radius, BLOCK);
		take_best(search, &policy->tries, OUTLOOK_QUICK);
		copy_point(policy, &policy->finalists, 1 + step * (policy->finalists.count - 1) / steps, search->best);
		radius *= pow(SHRINKAGE, 1 / (double)stepped);
	}
	decide_among_finalists(search);
}

/* The best action competes with others, near and far, each with a random share of its doubt. */
static void take_detour(struct search *search, struct random *explore)
{
	struct policy *policy = search->policy;

	search->random = explore;
	start_again(search);
	for (size_t i = 2; i <= BLOCK; i++)
		draw_block(search, WIDEST_DETOUR * pow(NARROWEST_DETOUR / WIDEST_DETOUR, random_uniform(explore)), i);
	take_best(search, &policy->tries, OUTLOOK_HOPEFUL);
	draw_block(search, ANYWHERE, BLOCK);
	take_best(search, &policy->tries, OUTLOOK_HOPEFUL);
}

static void set_actions(const struct policy *policy, double *point, double value)
{
	for (size_t a = 0; a < policy->action_count; a++)
		point[policy->actions[a]] = value;
}

enum outcome policy_choose(struct policy *policy, struct goal goal, struct random *explore, double *point)
{
	/* The same each time, so that a situation always gets the same action. */
	struct random fixed = random_stream(0, 0);
	struct search search = { policy, judge_for(policy->model, goal), &fixed, .best = point };

	set_actions(policy, point, 0);
	if (!point_is_whole(policy->model->space, point) || !sweep(&search)) {
		set_actions(policy, point, NAN);
		return OUTCOME_NO_ACTION;
	}
	close_in(&search);

	const bool reached = goal.aim != AIM_TARGET || search.merit.reaches;

	if (explore)
		take_detour(&search, explore);
	return reached ? OUTCOME_REACHED : OUTCOME_OUT_OF_REACH;
}
