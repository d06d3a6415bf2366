#include "model/lineup.h"

#include "learn/gp.h"
#include "learn/nets.h"
#include "model/model.h"

#include <string.h>
#include <stdlib.h>

static const struct learner *const LEARNERS[] = { &nets_learner, &backprop_learner, &gp_learner, &forest_learner,
						  &boost_learner };

const char *model_learner_name(size_t index, const char **summary)
{
	if (index > COUNT_OF(LEARNERS))
		return NULL;
	*summary = index ? LEARNERS[index - 1]->summary : "a committee of those below that suit the data";
	return index ? LEARNERS[index - 1]->name : "auto";
}

const struct learner *learner_find(const char *name)
{
	for (size_t i = 0; i < COUNT_OF(LEARNERS); i++)
		if (strcmp(LEARNERS[i]->name, name) == 0)
			return LEARNERS[i];
	return NULL;
}

struct lineup lineup_choose(size_t learner, enum duty duty, const struct dataset *data)
{
	struct lineup lineup = { 0 };
	const char *text = getenv("LINEUP");
	if (!text) text = "g2b g3b g0b g2- n1- n3- f0- n1a n7a n0a";
	if (data->rows > 2000) text = "g2b p0- b0-";
	if (duty == DUTY_COMPANION) text = data->rows > 2000 ? "b0-" : "g0- n0-";
	if (duty == DUTY_NOISE) text = data->rows > 500 ? "b0-" : "g0-";
	if (learner && duty == DUTY_OUTPUT) text = (const char *[]){"", "n0- n0- n1- n1- n2-", "p0-", "g0-", "f0-", "b0-"}[learner];
	for (const char *p = text; p < text + strlen(text); p += 4) {
		lineup.recipes[lineup.count++] = (struct recipe){ getenv("LINEUP") || getenv("V") ? strndup(p, 3) : LEARNERS[strchr("npgfb", p[0]) - "npgfb"]->name, LEARNERS[strchr("npgfb", p[0]) - "npgfb"], (size_t)(p[1] - '0'), (enum bending)(strchr("-fba", p[2]) - "-fba"), duty == DUTY_OUTPUT ? 1 : 0.4 };
	}
	return lineup;
}
