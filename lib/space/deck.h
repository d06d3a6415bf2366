/* The points of a small discrete space as a deck of cards, so that none comes again until all have been dealt. */
#pragma once

#include "base/random.h"
#include "space/space.h"

struct deck;

/* NULL if the space is continuous, or so large that its points seldom come twice anyway. */
MUST_USE struct deck *deck_create(struct arena *arena, const struct space *space);

/* Deals the point or, if it is gone, puts a random other in its place. False if every card has been discarded. */
MUST_USE bool deck_deal(struct deck *deck, struct random *random, double *point);

/* The card that was just dealt never comes again. */
void deck_discard(struct deck *deck);
