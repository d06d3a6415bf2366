/* How well the model expects a point to serve a goal, allowing for its doubt, the noise and the chance of failure. */
#pragma once

#include "model/policy.h"

struct judge {
	const struct model *model;
	struct goal goal;
	const struct response *response;
	double unit;  /* the usual spread of the goal's variable */
	double worst; /* the worth of the worst result seen, which a failed trial is taken to give; NAN before any */
};

struct merit {
	double worth; /* higher is better */
	bool reaches; /* whether a trial is expected to succeed and to meet the target */
};

enum outlook {
	OUTLOOK_QUICK,	  /* leaves out the doubt, which is most of the work for a large model */
	OUTLOOK_CAUTIOUS, /* holds the doubt against a point */
	OUTLOOK_HOPEFUL	  /* takes each prediction to be off by a random draw from its doubt */
};

struct judge judge_for(const struct model *model, struct goal goal);

/* One merit for each whole point. Only OUTLOOK_HOPEFUL draws from the stream. */
struct merit *judge_points(const struct judge *judge, enum outlook outlook, struct random *random, const double *points,
			   size_t count, struct arena *arena);
