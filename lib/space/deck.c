#include "space/deck.h"

enum {
	MAX_CARDS = 1 << 20 /* 8 MB, and a few milliseconds to set up */
};

/* The cards stand in three runs: those still to deal, those dealt, and those discarded. */
struct deck {
	const struct space *space;
	uint32_t *cards, *places;
	size_t undealt, kept;
};

struct deck *deck_create(struct arena *arena, const struct space *space)
{
	double size = 1;

	for (size_t i = 0; i < space->input_count && size <= MAX_CARDS; i++)
		size *= (double)variable_value_count(&space->variables[i]);
	if (size < 1 || size > MAX_CARDS)
		return NULL;

	struct deck *deck = ARENA_NEW(arena, struct deck, 1);
	const size_t count = (size_t)size;

	*deck = (struct deck){ space, ARENA_NEW(arena, uint32_t, count), ARENA_NEW(arena, uint32_t, count), count,
			       count };
	for (uint32_t i = 0; i < count; i++)
		deck->cards[i] = deck->places[i] = i;
	return deck;
}

static void swap(struct deck *deck, size_t a, size_t b)
{
	const uint32_t card = deck->cards[a];

	deck->cards[a] = deck->cards[b];
	deck->cards[b] = card;
	deck->places[deck->cards[a]] = (uint32_t)a;
	deck->places[card] = (uint32_t)b;
}

static size_t card_of(const struct space *space, const double *point)
{
	size_t card = 0;

	for (size_t i = space->input_count; i--;) {
		const size_t values = variable_value_count(&space->variables[i]);

		card = card * values + (size_t)(variable_position(&space->variables[i], point[i]) * (double)values);
	}
	return card;
}

static void point_of(const struct space *space, size_t card, double *point)
{
	for (size_t i = 0; i < space->input_count; i++) {
		const size_t values = variable_value_count(&space->variables[i]);

		point[i] = variable_at(&space->variables[i], ((double)(card % values) + 0.5) / (double)values);
		card /= values;
	}
}

bool deck_deal(struct deck *deck, struct random *random, double *point)
{
	size_t place = deck->places[card_of(deck->space, point)];

	if (!deck->kept)
		return false;
	if (!deck->undealt)
		deck->undealt = deck->kept;
	if (place >= deck->undealt) {
		place = random_below(random, deck->undealt);
		point_of(deck->space, deck->cards[place], point);
	}
	swap(deck, place, --deck->undealt);
	return true;
}

void deck_discard(struct deck *deck)
{
	swap(deck, deck->undealt, --deck->kept);
}
