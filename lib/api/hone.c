#include "api/guest.h"

#include "base/memory.h"
#include "model/wish.h"
#include "space/constraints.h"

#include <math.h>
#include <stdlib.h>

enum {
	/* The first run makes an arena's blocks, and the others let the order in which it takes them settle. */
	WARM_UP_RUNS = 3
};

struct hone_model {
	struct model *model;
};

struct hone_predictor {
	const struct model *model;
	size_t variable;
	double *point;
	struct arena *scratch;
	struct arena_mark empty;
};

struct hone_policy {
	const struct space *space;
	struct policy *policy;
	struct goal goal;
	double *point;
};

/* What a set-up is given, and what it has made so far. */
struct order {
	const struct model *model;
	const char *text;
	enum hone_aim aim;
	void *made;
};

static bool load(void *context, struct error *error)
{
	struct order *order = context;
	struct hone_model *loaded = order->made = memory_new(1, sizeof(*loaded));

	if (!order->text)
		return FAIL(error, "no model file is named");
	loaded->model = model_read(order->text, error);
	return loaded->model;
}

struct hone_model *hone_model_load(const char *path, struct hone_error *error)
{
	struct order order = { .text = path };

	if (guest_set_up(load, &order, error))
		return order.made;
	hone_model_free(order.made);
	return NULL;
}

void hone_model_free(struct hone_model *model)
{
	if (model)
		model_free(model->model);
	free(model);
}

int hone_point_size(const struct hone_model *model)
{
	return (int)model_space(model->model)->input_count;
}

int hone_input_index(const struct hone_model *model, const char *name)
{
	const struct space *space = model_space(model->model);
	const size_t index = space_find(space, name);

	return index < space->input_count ? (int)index : -1;
}

static const struct variable *find_choice(const struct hone_model *model, const char *name)
{
	const struct space *space = model_space(model->model);
	const size_t index = space_find(space, name);

	return index != NOT_FOUND && space->variables[index].type == TYPE_CHOICE ? &space->variables[index] : NULL;
}

int hone_level_index(const struct hone_model *model, const char *name, const char *level)
{
	const struct variable *choice = find_choice(model, name);
	const size_t index = choice ? variable_find_level(choice, level) : NOT_FOUND;

	return index == NOT_FOUND ? -1 : (int)index;
}

const char *hone_level_name(const struct hone_model *model, const char *name, int level)
{
	const struct variable *choice = find_choice(model, name);

	return choice && level >= 0 && (size_t)level < choice->level_count ? choice->levels[level] : NULL;
}

/* Whether a cell could hold the value. As there, a number may lie outside its range. */
static bool fits_type(const struct variable *variable, double value)
{
	if (variable->type == TYPE_BOOL || variable->type == TYPE_CHOICE)
		return value >= 0 && value < (double)model_level_count(variable) && value == floor(value);
	return isfinite(value) && (variable->type != TYPE_LOG || value > 0) &&
	       (variable->type != TYPE_INT || variable->role == ROLE_OUTPUT || value == floor(value));
}

/* Copies a point, with what does not fit as missing. */
static void take_point(const struct space *space, const double *given, double *point)
{
	for (size_t i = 0; i < space->input_count; i++)
		point[i] = fits_type(&space->variables[i], given[i]) ? given[i] : NAN;
}

/* One that the constraints allow, so that a warm-up does all the work that a later call can. */
static void find_usual_point(const struct space *space, double *point)
{
	struct constraints *constraints = constraints_create(space);

	if (!constraints_find_room(constraints, point))
		point[0] = NAN;
	constraints_free(constraints);
}

static struct hone_prediction predict(struct hone_predictor *predictor)
{
	arena_rewind(predictor->scratch, predictor->empty);

	const struct forecast forecast =
		model_predict(predictor->model, predictor->variable, predictor->point, 1, predictor->scratch);
	const double *failure = model_predict_failure(predictor->model, predictor->point, 1, predictor->scratch);

	return (struct hone_prediction){ *forecast.value, *forecast.doubt, *forecast.noise, *failure, forecast.chance };
}

static bool make_predictor(void *context, struct error *error)
{
	struct order *order = context;

	if (!order->model || !order->text)
		return FAIL(error, "a predictor needs a model and the name of an output");

	const struct space *space = model_space(order->model);
	struct hone_predictor *predictor = order->made = memory_new(1, sizeof(*predictor));
	const size_t variable = space_find(space, order->text);

	if (variable == NOT_FOUND || variable < space->input_count || variable == space->weight)
		return FAIL(error, "'%s' names no output of the model", order->text);
	predictor->model = order->model;
	predictor->variable = variable;
	predictor->point = memory_new(space->input_count, sizeof(double));
	predictor->scratch = arena_create();
	predictor->empty = arena_mark(predictor->scratch);
	find_usual_point(space, predictor->point);
	for (size_t i = 0; i < WARM_UP_RUNS; i++)
		predict(predictor);
	return true;
}

struct hone_predictor *hone_predictor_create(const struct hone_model *model, const char *output,
					     struct hone_error *error)
{
	struct order order = { .model = model ? model->model : NULL, .text = output };

	if (guest_set_up(make_predictor, &order, error))
		return order.made;
	hone_predictor_free(order.made);
	return NULL;
}

void hone_predictor_free(struct hone_predictor *predictor)
{
	if (!predictor)
		return;
	arena_free(predictor->scratch);
	free(predictor->point);
	free(predictor);
}

struct hone_prediction hone_predict(struct hone_predictor *predictor, const double *point)
{
	take_point(model_space(predictor->model), point, predictor->point);
	guest_enter();

	const struct hone_prediction prediction = predict(predictor);

	guest_leave();
	return prediction;
}

static bool make_policy(void *context, struct error *error)
{
	static const enum aim aims[] = {
		[HONE_MAXIMIZE] = AIM_MAXIMUM, [HONE_MINIMIZE] = AIM_MINIMUM, [HONE_TARGET] = AIM_TARGET
	};
	struct order *order = context;
	struct wish wish;

	if (!order->model || !order->text || (size_t)order->aim >= COUNT_OF(aims))
		return FAIL(error, "a policy needs a model, an aim and a goal");

	const struct space *space = model_space(order->model);
	struct hone_policy *policy = order->made = memory_new(1, sizeof(*policy));

	if (!wish_parse(space, aims[order->aim], order->text, NULL, &wish, error))
		return false;
	policy->space = space;
	policy->goal = wish.goal;
	policy->point = memory_new(space->input_count, sizeof(double));
	policy->policy = policy_create(order->model);
	find_usual_point(space, policy->point);
	for (size_t i = 0; i < WARM_UP_RUNS; i++)
		policy_choose(policy->policy, policy->goal, NULL, policy->point);
	return true;
}

struct hone_policy *hone_policy_create(const struct hone_model *model, enum hone_aim aim, const char *goal,
				       struct hone_error *error)
{
	struct order order = { .model = model ? model->model : NULL, .text = goal, .aim = aim };

	if (guest_set_up(make_policy, &order, error))
		return order.made;
	hone_policy_free(order.made);
	return NULL;
}

void hone_policy_free(struct hone_policy *policy)
{
	if (!policy)
		return;
	policy_free(policy->policy);
	free(policy->point);
	free(policy);
}

bool hone_policy_retarget(struct hone_policy *policy, double target)
{
	const struct variable *variable = &policy->space->variables[policy->goal.variable];

	if (!fits_type(variable, target) || (policy->goal.aim != AIM_TARGET && !model_level_count(variable)))
		return false;
	policy->goal.value = target;
	return true;
}

enum hone_outcome hone_choose(struct hone_policy *policy, double *point)
{
	const struct space *space = policy->space;

	take_point(space, point, policy->point);
	guest_enter();

	const enum outcome outcome = policy_choose(policy->policy, policy->goal, NULL, policy->point);

	guest_leave();
	for (size_t i = 0; i < space->input_count; i++)
		if (space->variables[i].role == ROLE_ACTION)
			point[i] = policy->point[i];
	return outcome == OUTCOME_REACHED	 ? HONE_CHOSEN
	       : outcome == OUTCOME_OUT_OF_REACH ? HONE_OUT_OF_REACH
						 : HONE_NO_ACTION;
}
