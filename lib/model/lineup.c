#include "model/lineup.h"

#include "learn/gp.h"
#include "learn/nets.h"
#include "model/model.h"

#include <string.h>

/* The share of its usual steps that a learner takes for a companion, or where rows are many and steps are dear. */
#define ROUGHLY 0.4

/* On large tables backprop usually carries the committee, and twice its steps take a tenth or more off its error. */
#define THOROUGHLY 2

enum {
	FEW_ROWS = 300,	      /* up to here, each member is cheap and none is sure to be best */
	MIDDLING_ROWS = 1000, /* past here, backprop does better than the Bayesian nets, and sooner */
	FEW_FEATURES = 30,    /* past here, it does so on few rows too */
};

static const struct recipe MATERN = { "gp-matern", &gp_learner, GP_MATERN, BEND_NOTHING, 1 };
static const struct recipe SMOOTH = { "gp-smooth", &gp_learner, GP_SMOOTH, BEND_NOTHING, 1 };
static const struct recipe GENTLE = { "gp-gentle", &gp_learner, GP_GENTLE, BEND_NOTHING, 1 };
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
static const struct recipe QUICK_BENT_MATERN = { "gp-matern-bent", &gp_learner, GP_MATERN, BEND_BOTH, ROUGHLY };
static const struct recipe QUICK_BENT_ROUGH = { "gp-rough-bent", &gp_learner, GP_ROUGH, BEND_BOTH, ROUGHLY };
static const struct recipe QUICK_BACKPROP = { "backprop", &backprop_learner, 0, BEND_NOTHING, ROUGHLY };
static const struct recipe LONG_BACKPROP = { "backprop", &backprop_learner, 0, BEND_NOTHING, THOROUGHLY };
static const struct recipe QUICK_TANH = { "net-tanh", &nets_learner, NETS_TANH, BEND_NOTHING, ROUGHLY };
static const struct recipe QUICK_BOOST = { "boost", &boost_learner, 0, BEND_NOTHING, ROUGHLY };

/* In a list of recipes, it stands between the leaders and the rest. */
static const struct recipe THEN;

#define ANY SIZE_MAX

/* The members for data of up to this size. A list of tiers ends with one for any size. */
struct tier {
	size_t most_rows, most_features;
	const struct recipe *recipes[MOST_MEMBERS];
};

static const struct tier FOR_OUTPUTS[] = {
	{ FEW_ROWS,
	  FEW_FEATURES,
	  { &BENT_SMOOTH, &BENT_ROUGH, &BENT_MATERN, &SMOOTH, &GENTLE, &MATERN, &FOREST, &THEN, &TANH, &SILU,
	    &BENT_SILU, &BENT_TANH, &SINE, &BENT_SHALLOW } },
	{ FEW_ROWS, ANY, { &BENT_SMOOTH, &BENT_ROUGH, &BENT_MATERN, &SMOOTH, &GENTLE, &MATERN, &BACKPROP, &FOREST } },
	{ MIDDLING_ROWS,
	  FEW_FEATURES,
	  { &BENT_SMOOTH, &QUICK_BENT_ROUGH, &QUICK_BENT_MATERN, &SILU, &SINE, &LONG_BACKPROP, &BOOST, &FOREST } },
	/* A process sees only its first rows, and yet on a smooth output without noise nothing else comes near it. */
	{ ANY, ANY, { &BENT_SMOOTH, &QUICK_BENT_MATERN, &LONG_BACKPROP, &BOOST, &FOREST } },
};

/* For more than FEW_ROWS. A label says little, so a process gains less from its rows and takes longer over them. */
static const struct tier FOR_CLASSES[] = {
	{ MIDDLING_ROWS, ANY, { &BENT_SMOOTH, &LONG_BACKPROP, &BOOST, &FOREST, &THEN, &BENT_SHALLOW } },
	{ ANY, ANY, { &LONG_BACKPROP, &BOOST, &FOREST } },
};

static const struct tier FOR_COMPANIONS[] = {
	{ MIDDLING_ROWS, ANY, { &QUICK_MATERN, &QUICK_TANH, &FOREST } },
	{ ANY, ANY, { &QUICK_BACKPROP, &QUICK_BOOST } },
};

static const struct tier FOR_NOISE[] = {
	{ 500, ANY, { &QUICK_MATERN } },
	{ ANY, ANY, { &QUICK_BOOST } },
};

/* What --learner can name besides auto. */
static const struct tier NAMED[][2] = {
	{ { ANY, ANY, { &TANH, &TANH, &SILU, &SILU, &SINE } } },
	{ { ANY, ANY, { &BACKPROP } } },
	{ { FEW_ROWS, ANY, { &MATERN } }, { ANY, ANY, { &MATERN, &SMOOTH } } },
	{ { ANY, ANY, { &FOREST } } },
	{ { ANY, ANY, { &BOOST } } },
};

static const struct learner *named_learner(size_t index)
{
	return NAMED[index]->recipes[0]->learner;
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

static const struct tier *tiers_for(size_t learner, enum duty duty, const struct dataset *data)
{
	if (duty != DUTY_OUTPUT)
		return duty == DUTY_NOISE ? FOR_NOISE : FOR_COMPANIONS;
	if (learner)
		return NAMED[learner - 1];
	return data->task == TASK_BINARY && data->rows > FEW_ROWS ? FOR_CLASSES : FOR_OUTPUTS;
}

struct lineup lineup_choose(size_t learner, enum duty duty, const struct dataset *data)
{
	const struct tier *tier = tiers_for(learner, duty, data);
	struct lineup lineup = { 0 };

	while (data->rows > tier->most_rows || data->features > tier->most_features)
		tier++;
	for (size_t r = 0; r < MOST_MEMBERS && tier->recipes[r]; r++) {
		if (tier->recipes[r] == &THEN)
			lineup.leaders = lineup.count;
		else
			lineup.recipes[lineup.count++] = *tier->recipes[r];
	}
	if (!lineup.leaders)
		lineup.leaders = lineup.count;
	return lineup;
}
