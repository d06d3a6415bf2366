#include "pick/rule.h"

#include <string.h>

const struct rule random_rule = {
	.name = "random",
	.summary = "any candidates, as a baseline",
};

static const struct rule *const RULES[] = { &gain_rule, &variance_rule, &variance_cost_rule, &variance_noise_rule,
					    &random_rule };

const char *rule_name(size_t index, const char **summary)
{
	if (index >= COUNT_OF(RULES))
		return NULL;
	*summary = RULES[index]->summary;
	return RULES[index]->name;
}

const struct rule *rule_find(const char *name)
{
	for (size_t i = 0; i < COUNT_OF(RULES); i++)
		if (strcmp(RULES[i]->name, name) == 0)
			return RULES[i];
	return NULL;
}
