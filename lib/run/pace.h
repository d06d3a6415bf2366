/*
 * How many rows a stream's command may hold unanswered. One that answers each row before it reads the next gets one
 * at a time, so that a stop takes effect and --jobs share the work evenly. One that buffers would wait for ever, and
 * shows it by reading a further row without having answered: then it gets as many as it asks for.
 */
#pragma once

#include "base/common.h"

struct pace {
	size_t quota;
	bool is_probed;	  /* it has been offered more than its quota since it last answered */
	bool reads_ahead; /* and took that too */
	bool was_in_step; /* it has once answered all that it was given */
	size_t answers;
	double mean_seconds, longest_seconds; /* for one answer */
};

struct pace pace_start(void);

/* It has answered `count` rows in so many seconds each, and holds `waiting` more. */
void pace_answered(struct pace *pace, size_t count, double seconds, size_t waiting);

/* How long it may be silent, with all that it was given read, before it is offered more. */
double pace_patience(const struct pace *pace);
void pace_offer_more(struct pace *pace, size_t waiting);
