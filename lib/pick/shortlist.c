#include "pick/shortlist.h"

#include "base/hash.h"
#include "base/map.h"
#include "base/random.h"
#include "model/anatomy.h"
#include "pick/prospect.h"
#include "space/encode.h"

#include <math.h>
#include <string.h>

enum {
	MOST_SETTLED = 256 /* pending points, and again failed ones: the latest count */
};

/* Beside a mean of 1. Dull candidates must be drawn too, as they stand for their part of the space. */
static const double LEAST_PROMISE = 0.1;

/* The place of a point that may not be listed. */
static const size_t PENDING = NOT_FOUND - 1;

/* A shortlist that is being filled, without repeats. */
struct draft {
	const struct space *space;
	struct shortlist list;
	struct map places;
};

static struct draft draft_create(struct arena *arena, const struct space *space, size_t room)
{
	const size_t features = encode_width(space);

	return (struct draft){ space,
			       { .features = features,
				 .points = arena_doubles(arena, room * space->input_count),
				 .x = arena_doubles(arena, room * features),
				 .origin = ARENA_NEW(arena, size_t, room),
				 .share = ARENA_NEW(arena, double, room),
				 .prospects = ARENA_NEW(arena, struct prospect, room) },
			       { 0 } };
}

static void draft_add(struct draft *draft, const double *point, size_t origin, double share, struct prospect prospect)
{
	struct shortlist *list = &draft->list;
	const size_t inputs = draft->space->input_count;
	const size_t place = map_add(&draft->places, hash_numbers(0, point, inputs), list->count);

	if (place == list->count) {
		memcpy(list->points + place * inputs, point, inputs * sizeof(*point));
		encode_point(draft->space, point, list->x + place * list->features);
		list->origin[place] = origin;
		list->prospects[place] = prospect;
		list->candidates = ++list->count;
	}
	if (place != PENDING)
		list->share[place] += share;
}

/* Every distinct candidate that is not pending. */
static struct shortlist list_all(struct arena *arena, const struct offer *offer)
{
	const size_t inputs = offer->space->input_count, count = offer->candidates.count;
	struct draft draft = draft_create(arena, offer->space, count);

	for (size_t i = 0; i < offer->pending.count; i++)
		map_add(&draft.places, hash_numbers(0, offer->pending.values + i * inputs, inputs), PENDING);
	for (size_t i = 0; i < count; i++)
		draft_add(&draft, offer->candidates.values + i * inputs, i, 1 / (double)count,
			  (struct prospect){ .doubt = offer->doubts ? offer->doubts[i] : 0, .cost = 1, .success = 1 });
	map_release(&draft.places);
	return draft.list;
}

/* Chances of being drawn that sum to `size`, in proportion to each candidate's promise but at most 1. */
static double *chances_of(struct arena *arena, const struct shortlist *all, double cost_weight, size_t size)
{
	double *chance = arena_doubles(arena, all->count), mean = 0;

	for (size_t i = 0; i < all->count; i++) {
		const struct prospect prospect = all->prospects[i];

		chance[i] = sqrt(prospect.doubt / pow(prospect.cost, cost_weight)) * prospect.success;
		mean += chance[i] / (double)all->count;
	}
	for (size_t i = 0; i < all->count; i++)
		chance[i] =
			all->count <= size ? 1 : (mean > 0 && isfinite(mean) ? chance[i] / mean : 0) + LEAST_PROMISE;
	for (int pass = 0; all->count > size && pass < 8; pass++) {
		double sum = 0;

		for (size_t i = 0; i < all->count; i++)
			sum += chance[i];
		for (size_t i = 0; i < all->count; i++)
			chance[i] = fmin(chance[i] * (double)size / sum, 1);
	}
	return chance;
}

static void add_settled(struct shortlist *list, const struct offer *offer)
{
	const struct response *failure = offer->model ? model_failure(offer->model) : NULL;
	const size_t inputs = offer->space->input_count, pending = size_min(offer->pending.count, MOST_SETTLED);

	for (size_t i = offer->pending.count - pending; i < offer->pending.count; i++)
		encode_point(offer->space, offer->pending.values + i * inputs,
			     list->x + list->count++ * list->features);
	/* The doubt where a trial failed never shrinks, and would draw the next trial to the same place. */
	for (size_t i = 0, failed = 0; failure && i < failure->measured.count && failed < MOST_SETTLED; i++) {
		if (failure->measured.items[i] > 0) {
			memcpy(list->x + list->count++ * list->features, offer->model->tried.x + i * list->features,
			       list->features * sizeof(double));
			failed++;
		}
	}
}

struct shortlist shortlist_draw(struct arena *arena, const struct offer *offer, const struct pick_settings *settings,
				size_t size)
{
	struct random random = random_stream(settings->seed, offer->pending.count);
	struct shortlist all = list_all(arena, offer);
	struct draft draft = draft_create(arena, offer->space, size + 1 + 2 * (size_t)MOST_SETTLED);

	if (offer->model)
		all.prospects = prospects_survey(arena, offer->model, (struct points){ all.x, all.count }, true,
						 settings->threads);

	const double *chance = chances_of(arena, &all, settings->cost_weight, size);
	size_t *order = ARENA_NEW(arena, size_t, all.count);
	double credit = random_uniform(&random);

	/* Systematic sampling gives the size exactly; the shuffle keeps it from falling in step with a grid. */
	random_permutation(&random, order, all.count);
	for (size_t k = 0; k < all.count; k++) {
		const size_t i = order[k];

		credit += chance[i];
		if (credit >= 1) {
			credit -= 1;
			draft_add(&draft, all.points + i * offer->space->input_count, all.origin[i],
				  all.share[i] / chance[i], all.prospects[i]);
		}
	}
	map_release(&draft.places);
	add_settled(&draft.list, offer);
	return draft.list;
}
