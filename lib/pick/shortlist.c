#include "pick/shortlist.h"

#include "base/hash.h"
#include "base/map.h"
#include "base/random.h"
#include "model/anatomy.h"
#include "pick/prospect.h"
#include "space/constraints.h"
#include "space/encode.h"

#include <math.h>
#include <string.h>

enum {
	MOST_SETTLED = 256 /* pending points, and again failed ones: the latest count */
};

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
	if (place != NOT_FOUND - 1)
		list->share[place] += share;
}

/* Random candidates never lie on a face of the space, and yet the best trials often do. */
static void push_outwards(const struct space *space, double *point, struct random *random)
{
	const double stretch = 1 + TUNE(STR, 2) * pow(random_uniform(random), TUNE(STRP, 2));

	for (size_t v = 0; v < space->input_count; v++) {
		const struct variable *variable = &space->variables[v];

		if (variable->type != TYPE_BOOL && variable->type != TYPE_CHOICE)
			point[v] = variable_at(
				variable, clamp(0.5 + stretch * (variable_position(variable, point[v]) - 0.5), 0, 1));
	}
}

/* Every distinct candidate that is allowed and not pending, and if asked, as many again moved outwards. */
static struct shortlist list_all(struct arena *arena, const struct offer *offer, bool refine, struct random *random)
{
	const size_t inputs = offer->space->input_count, count = offer->candidates.count;
	const size_t moved = refine && offer->model ? (size_t)(TUNE(MOV, 0.5) * (double)count) : 0;
	struct draft draft = draft_create(arena, offer->space, count + moved);
	struct constraints *constraints = constraints_create(offer->space);
	double *point = arena_doubles(arena, inputs);

	for (size_t i = 0; i < offer->pending.count; i++)
		map_add(&draft.places, hash_numbers(0, offer->pending.values + i * inputs, inputs), NOT_FOUND - 1);
	for (size_t i = 0; i < count + moved; i++) {
		const size_t origin = i % count;
		const struct prospect given = { offer->doubts ? offer->doubts[origin] : 0, 0, 1, 1 };

		memcpy(point, offer->candidates.values + origin * inputs, inputs * sizeof(*point));
		if (i >= count)
			push_outwards(offer->space, point, random);
		if (constraints_allow(constraints, point))
			draft_add(&draft, point, origin, i < count ? 1 / (double)count : 0, given);
	}
	constraints_free(constraints);
	map_release(&draft.places);
	return draft.list;
}

/* Chances of being drawn that sum to `size`, in proportion to each candidate's promise but at most 1. */
static double *chances_of(struct arena *arena, const struct shortlist *all, double cost_weight, size_t size)
{
	double *chance = arena_doubles(arena, all->count), mean = 0;

	for (size_t i = 0; i < all->count; i++) {
		const struct prospect prospect = all->prospects[i];

		chance[i] = pow(prospect.doubt / pow(prospect.cost, cost_weight), TUNE(CHP, 0.5)) * prospect.success *
			    prospect.success;
		mean += chance[i] / (double)all->count;
	}
	for (size_t i = 0; i < all->count; i++)
		chance[i] = all->count <= size ? 1 : (mean > 0 && isfinite(mean) ? chance[i] / mean : 0) + 0.1;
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
	struct shortlist all = list_all(arena, offer, settings->refine, &random);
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
