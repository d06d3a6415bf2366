#include "model/merit.h"

#include "model/anatomy.h"

#include <math.h>

/* A result is judged this many standard deviations of doubt worse than its mean, so that a mere guess does not win. */
static const double CAUTION = 0.25;

/* Hopes vary by this many times the doubt. With less, a policy stays on the first hill that it finds. */
static const double DARING = 1.5;

/* A target is within reach if the model cannot rule it out, or misses it by this share of the output's spread. */
static const double REACH_DEVIATIONS = 2, REACH_SHARE = 0.01;

/* In the variable's own units; for a class, the chance that the goal wants. */
struct expectation {
	double value, doubt, noise;
};

static bool is_class(const struct judge *judge)
{
	return judge->response->value.task == TASK_BINARY;
}

static bool is_cost(const struct judge *judge)
{
	return judge->goal.variable == judge->model->space->cost;
}

/* `hope` is in standard deviations of the doubt. */
static double worth_of(const struct judge *judge, struct expectation expected, double hope)
{
	const double value = expected.value + hope * expected.doubt;

	if (is_class(judge) || judge->goal.aim == AIM_MAXIMUM)
		return value;
	return judge->goal.aim == AIM_MINIMUM ? -value : -hypot(value - judge->goal.value, expected.noise);
}

/* To the distance from a target, doubt adds as noise does. */
static double cautious_worth_of(const struct judge *judge, struct expectation expected)
{
	const double worth = worth_of(judge, expected, 0);

	if (judge->goal.aim == AIM_TARGET && !is_class(judge))
		return -hypot(worth, expected.doubt);
	return worth - CAUTION * expected.doubt;
}

struct judge judge_for(const struct model *model, struct goal goal)
{
	const struct span span = model->spans[goal.variable];
	const struct response *response = &model->responses[span.first + (span.count > 1 ? (size_t)goal.value : 0)];
	struct judge judge = { model, goal, response, response->value.figures.scale, NAN };

	if (is_cost(&judge))
		judge.unit *= exp(response->value.figures.centre);
	for (size_t i = 0; i < response->measured.count; i++) {
		const double measured = response->measured.items[i];
		const struct expectation seen = { .value = is_cost(&judge) ? exp(measured) : measured };

		judge.worst = fmin(judge.worst, worth_of(&judge, seen, 0));
	}
	return judge;
}

/* From the committee's scale. */
static struct expectation expect(const struct judge *judge, double mean, double variance, double noise)
{
	const struct committee_figures *figures = &judge->response->value.figures;
	const struct expectation plain = { figures->centre + figures->scale * mean, figures->scale * sqrt(variance),
					   figures->scale * sqrt(noise) };

	if (is_class(judge)) {
		const bool learned_other =
			judge->model->spans[judge->goal.variable].count == 1 && judge->goal.value == 0;

		return (struct expectation){ learned_other == (judge->goal.aim == AIM_MINIMUM) ? mean : 1 - mean,
					     plain.doubt, 0 };
	}
	if (!is_cost(judge))
		return plain;

	const double cost = exp(plain.value + plain.noise * plain.noise / 2);

	return (struct expectation){ cost, cost * plain.doubt, cost * plain.noise };
}

static bool reaches(const struct judge *judge, struct expectation expected, double failure)
{
	if (is_class(judge))
		return expected.value * (1 - failure) > 0.5;
	return !isnan(judge->worst) && failure < 0.5 &&
	       fabs(expected.value - judge->goal.value) <=
		       hypot(REACH_DEVIATIONS * expected.doubt, expected.noise) + REACH_SHARE * judge->unit;
}

/* What a failure would lose. For a number that is never nothing, even where the result would be a poor one. */
static double stake(const struct judge *judge, double worth)
{
	return is_class(judge) ? fmax(worth, 0) : fmax(worth - judge->worst, judge->unit);
}

struct merit *judge_points(const struct judge *judge, enum outlook outlook, struct random *random, const double *points,
			   size_t count, struct arena *arena)
{
	const struct points features = model_encode(judge->model, points, count, arena);
	const struct response *failures = model_failure(judge->model);
	double *mean = arena_doubles(arena, count), *variance = ARENA_NEW(arena, double, count);
	double *noise = ARENA_NEW(arena, double, count), *failure = ARENA_NEW(arena, double, count);
	struct merit *merits = ARENA_NEW(arena, struct merit, count);

	committee_predict(&judge->response->value, features,
			  (struct belief){ mean, outlook == OUTLOOK_QUICK ? NULL : variance }, arena);
	if (judge->goal.aim == AIM_TARGET || is_cost(judge))
		response_noise(judge->response, features, (struct belief){ mean, variance }, noise, arena);
	if (failures)
		committee_predict(
			&failures->value, features,
			(struct belief){ failure, outlook == OUTLOOK_QUICK ? NULL : arena_doubles(arena, count) },
			arena);
	for (size_t i = 0; i < count; i++) {
		const struct expectation expected = expect(judge, mean[i], variance[i], noise[i]);
		const double worth = outlook == OUTLOOK_HOPEFUL
					     ? worth_of(judge, expected, DARING * random_normal(random))
					     : cautious_worth_of(judge, expected);

		merits[i] = (struct merit){ worth - failure[i] * stake(judge, worth),
					    reaches(judge, expected, failure[i]) };
	}
	return merits;
}
