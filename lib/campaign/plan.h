/* How large a round is, and whether there is to be one. */
#pragma once

#include "campaign/campaign.h"

/* For a size or a limit that the user left open. */
#define PLAN_UNSET SIZE_MAX

struct plan_settings {
	size_t budget, rounds;
	double max_cost; /* INFINITY for none */
	size_t start, batch, tests;
	size_t repeat, jobs;
	size_t max_failures; /* as for hone trial */
	bool testing;	     /* whether rounds have fresh test trials by default */
	bool regional;	     /* the sizes for error maps and policies, which need many more trials than a regression */
	bool half_batch;     /* a batch is half of the first design, as in the 1995 paper */
	bool manual;
	const char *until; /* may be NULL */
};

extern const struct plan_settings plan_defaults;

enum plan_end {
	END_NOT_YET,
	END_MET,
	END_ROUNDS,
	END_BUDGET,
	END_COST
};

struct plan {
	enum plan_end end;
	bool is_design;	  /* there is nothing to choose the batch by yet */
	bool takes_stock; /* the round only learns from newly imported results */
	size_t batch, candidates, tests;
	size_t look; /* which look at `until` this round's is */
	double cost_left;
};

/* The same however far the round has come, so that a resumed round is the one that was broken off. */
MUST_USE bool plan_round(const struct campaign *campaign, const struct plan_settings *settings, struct plan *plan,
			 struct error *error);

/* How many more points may be tried for this use before the books must be looked at again. */
size_t plan_allowance(const struct campaign *campaign, const struct plan_settings *settings, enum use use);

/* A batch may be too small for hone trial to see that the rig has broken. */
bool plan_rig_looks_broken(const struct campaign *campaign, const struct plan_settings *settings);
