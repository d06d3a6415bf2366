#include "model/lineup.h"

#include "learn/gp.h"
#include "learn/nets.h"
#include "model/model.h"

#include <string.h>

/* The share of its usual steps that a companion's learner takes. */
#define ROUGHLY 0.4

static const struct recipe MATERN = { "gp-matern", &gp_learner, GP_MATERN, BEND_NOTHING, 1 };
static const struct recipe SMOOTH = { "gp-smooth", &gp_learner, GP_SMOOTH, BEND_NOTHING, 1 };
static const struct recipe BENT_MATERN = { "gp-matern-bent", &gp_learner, GP_MATERN, BEND_BOTH, 1 };
static const struct recipe BENT_SMOOTH = { "gp-smooth-bent", &gp_learner, GP_SMOOTH, BEND_BOTH, 1 };
static const struct recipe BENT_ROUGH = { "gp-rough-bent", &gp_learner, GP_ROUGH, BEND_BOTH, 1 };
static const struct recipe TANH = { "net-tanh", &nets_learner, NETS_TANH, BEND_NOTHING, 1 };
static const struct recipe SILU = { "net-silu", &nets_learner, NETS_SILU, BEND_NOTHING, 1 };
static const struct recipe SINE = { "net-sine", &nets_learner, NETS_SINE, BEND_NOTHING, 1 };
static const struct recipe BENT_TANH = { "net-tanh-bent", &nets_learner, NETS_TANH, BEND_AS_FOUND, 1 };
static const struct recipe BENT_SILU = { "net-silu-bent", &nets_learner, NETS_SILU, BEND_AS_FOUND, 1 };
static const struct recipe BENT_SHALLOW = { "net-shallow-bent", &nets_learner, NETS_SHALLOW, BEND_AS_FOUND, 1 };
static const struct recipe BACKPROP = { "backprop", &backprop_learner, 0, BEND_NOTHING, 1 };
static const struct recipe FOREST = { "forest", &forest_learner, 0, BEND_NOTHING, 1 };
static const struct recipe BOOST = { "boost", &boost_learner, 0, BEND_NOTHING, 1 };

static const struct recipe QUICK_MATERN = { "gp-matern", &gp_learner, GP_MATERN, BEND_NOTHING, ROUGHLY };
static const struct recipe QUICK_TANH = { "net-tanh", &nets_learner, NETS_TANH, BEND_NOTHING, ROUGHLY };
static const struct recipe QUICK_BOOST = { "boost", &boost_learner, 0, BEND_NOTHING, ROUGHLY };

/* The members for data of up to this many rows. A list of tiers ends with one for any number. */
struct tier {
	size_t most_rows;
	const struct recipe *recipes[MOST_MEMBERS];
};

static const struct tier FOR_OUTPUTS[] = {
	{ 300,
	  { &BENT_SMOOTH, &BENT_ROUGH, &BENT_MATERN, &SMOOTH, &SILU, &SINE, &FOREST, &BENT_SILU, &BENT_SHALLOW,
	    &BENT_TANH } },
	{ 2000, { &BENT_SMOOTH, &BENT_MATERN, &SILU, &BOOST, &BENT_TANH } },
	{ SIZE_MAX, { &BENT_SMOOTH, &BACKPROP, &BOOST } },
};

static const struct tier FOR_COMPANIONS[] = {
	{ 2000, { &QUICK_MATERN, &QUICK_TANH } },
	{ SIZE_MAX, { &QUICK_BOOST } },
};

static const struct tier FOR_NOISE[] = {
	{ 500, { &QUICK_MATERN } },
	{ SIZE_MAX, { &QUICK_BOOST } },
};

/* What --learner can name besides auto. */
static const struct tier NAMED[] = {
	{ SIZE_MAX, { &TANH, &TANH, &SILU, &SILU, &SINE } },
	{ SIZE_MAX, { &BACKPROP } },
	{ SIZE_MAX, { &MATERN } },
	{ SIZE_MAX, { &FOREST } },
	{ SIZE_MAX, { &BOOST } },
};

static const struct learner *named_learner(size_t index)
{
	return NAMED[index].recipes[0]->learner;
}

const char *model_learner_name(size_t index, const char **summary)
{
	if (index > COUNT_OF(NAMED))
		return NULL;
	*summary = index ? named_learner(index - 1)->summary : "a committee of those below that suit the data";
	return index ? named_learner(index - 1)->name : "auto";
}

const struct learner *learner_find(const char *name)
{
	for (size_t i = 0; i < COUNT_OF(NAMED); i++)
		if (strcmp(named_learner(i)->name, name) == 0)
			return named_learner(i);
	return NULL;
}

static const struct tier *tiers_for(size_t learner, enum duty duty)
{
	if (duty == DUTY_OUTPUT)
		return learner ? &NAMED[learner - 1] : FOR_OUTPUTS;
	return duty == DUTY_NOISE ? FOR_NOISE : FOR_COMPANIONS;
}

struct lineup lineup_choose(size_t learner, enum duty duty, const struct dataset *data)
{
	const struct tier *tier = tiers_for(learner, duty);
	struct lineup lineup = { 0 };

	while (data->rows > tier->most_rows)
		tier++;
	for (; lineup.count < MOST_MEMBERS && tier->recipes[lineup.count]; lineup.count++)
		lineup.recipes[lineup.count] = *tier->recipes[lineup.count];
	return lineup;
}
