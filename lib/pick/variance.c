/* The three rules of Mahjourian and Stone (2011), sections 4.2, 4.3 and 4.5. */
#include "pick/rule.h"

#include <math.h>

static double variance(struct prospect prospect, double cost_weight)
{
	(void)cost_weight;
	return prospect.doubt;
}

/* The report also divides by the mean variance, which is the same for every candidate. */
static double variance_for_cost(struct prospect prospect, double cost_weight)
{
	return prospect.doubt * prospect.doubt / pow(prospect.cost, cost_weight);
}

static double variance_less_noise(struct prospect prospect, double cost_weight)
{
	(void)cost_weight;
	return prospect.doubt - prospect.noise;
}

const struct rule variance_rule = {
	.name = "variance",
	.summary = "where the model is least sure",
	.worth = variance,
};

const struct rule variance_cost_rule = {
	.name = "variance-cost",
	.summary = "(variance / mean variance)^2 / cost",
	.worth = variance_for_cost,
};

const struct rule variance_noise_rule = {
	.name = "variance-noise",
	.summary = "variance less the predicted noise",
	.worth = variance_less_noise,
};
