/* Which members a committee starts with, for each learner that users can name and each size of data. */
#pragma once

#include "model/member.h"

enum {
	MOST_MEMBERS = 24
};

struct lineup {
	size_t count;
	size_t leaders; /* the first few. The rest wait for them, to know their bends and the loss to beat */
	struct recipe recipes[MOST_MEMBERS];
};

enum duty {
	DUTY_OUTPUT,
	DUTY_COMPANION, /* cost and failure: a rough map will do */
	DUTY_NOISE	/* rougher still */
};

/* `learner` is an index for model_learner_name. */
struct lineup lineup_choose(size_t learner, enum duty duty, const struct dataset *data);

/* The learner that a model file names, or NULL. */
const struct learner *learner_find(const char *name);
