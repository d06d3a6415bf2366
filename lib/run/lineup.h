/*
 * The trials that have been read and not yet written, in the order of their rows. Failures are held back until a
 * success follows, for a long run of them is the rig's fault and says nothing of their points.
 */
#pragma once

#include "run/trial.h"

/* Set `max_failures`, and leave the rest zero. */
struct lineup {
	size_t max_failures; /* in a row; 0 to go by the failure rate so far */

	struct trial *first, *last;
	struct trial *unseen;  /* the first that the review has not passed, or NULL */
	struct trial *cleared; /* the last that may leave, or NULL */
	struct trial *spare;
	size_t bytes;

	size_t streak;	       /* failures in a row */
	size_t seen, failures; /* before those */
};

void lineup_release(struct lineup *lineup);

/* A trial to fill, which lineup_add then puts at the end. */
struct trial *lineup_spare(struct lineup *lineup);
void lineup_add(struct lineup *lineup);

/* Whether it holds as much as memory should. */
bool lineup_is_full(const struct lineup *lineup);

/* Whether the failures in a row say that the rig is broken. It reads only the counts. */
bool lineup_streak_is_too_long(const struct lineup *lineup);

/* Passes over the trials that have settled. False when too many in a row have failed; `unseen` is the last. */
MUST_USE bool lineup_review(struct lineup *lineup);

/* Lets the failures that are held back leave, when nothing is under way that could bear on them. */
void lineup_clear_failures(struct lineup *lineup);

/* The first trial that may not leave yet, or NULL; and at the end, leave for all, whether settled or not. */
struct trial *lineup_held(const struct lineup *lineup);
void lineup_clear_all(struct lineup *lineup);

/* Takes the next trial that may leave, or returns NULL. It is valid until the next lineup_spare. */
struct trial *lineup_take(struct lineup *lineup);
