/*
 * The default rule. It picks the trial that most lowers the squared error over all the candidates for its cost (Cohn's
 * optimal design), supposes it done, and picks again.
 */
#include "model/anatomy.h"
#include "pick/field.h"

#include <math.h>
#include <string.h>

enum {
	LEAST_SHORTLISTED = 400, /* more pick no better */
	MOST_SHORTLISTED = 2048,
	SHORTLISTED_PER_PICK = 8,
	MOST_PAIRS = 1 << 26 /* over all outputs, which bounds the memory */
};

/* With less noise than this, on the standard scale, a second trial at the same point would only repeat the first. */
static const double NOISE_WORTH_REPEATING = 1e-3;

/* The power of the chance of success. With 1, the doubt that is left beyond the edge draws too many trials over it. */
static const double WARINESS = 3;

static size_t output_count(const struct offer *offer)
{
	return offer->model ? offer->model->output_responses : 1;
}

/* What a candidate's gain is multiplied by; 0 bars it. */
static double *appeals_of(struct arena *arena, const struct shortlist *list, const struct terrain *terrain,
			  const struct offer *offer, double cost_weight)
{
	double *appeal = arena_doubles(arena, list->candidates), cheapest = INFINITY;

	for (size_t i = 0; i < list->candidates; i++)
		cheapest = fmin(cheapest, list->prospects[i].cost);
	for (size_t i = 0; i < list->candidates; i++) {
		const struct prospect prospect = list->prospects[i];
		const bool repeats =
			terrain->gap[i] == 0 && prospect.noise < NOISE_WORTH_REPEATING * (double)output_count(offer);

		appeal[i] = repeats ? 0 : pow(prospect.success, WARINESS) * pow(cheapest / prospect.cost, cost_weight);
	}
	return appeal;
}

static size_t best_candidate(const struct field *fields, size_t outputs, const double *appeal, size_t count)
{
	size_t best = NOT_FOUND;
	double most = -1;

	for (size_t i = 0; i < count; i++) {
		double gain = 0;

		for (size_t r = 0; r < outputs; r++)
			gain += fmax(field_gain(&fields[r], i), 0);
		if (appeal[i] > 0 && gain * appeal[i] > most) {
			most = gain * appeal[i];
			best = i;
		}
	}
	return best;
}

/* Adds up to `wanted` picks from one shortlist. `points` are the batch's. */
static void pick_from_shortlist(const struct offer *offer, const struct pick_settings *settings, size_t size,
				size_t wanted, struct batch *batch, double *points)
{
	const size_t outputs = output_count(offer), inputs = offer->space->input_count;
	struct arena *scratch = arena_create();
	const struct shortlist list = shortlist_draw(scratch, offer, settings, size);
	const struct terrain terrain =
		terrain_map(scratch, &list, offer->model ? offer->model->tried : (struct points){ 0 }, settings->batch);
	double *appeal = appeals_of(scratch, &list, &terrain, offer, settings->cost_weight);
	struct field *fields = ARENA_NEW(scratch, struct field, outputs);

	for (size_t r = 0; list.candidates && r < outputs; r++) {
		fields[r] = field_create(scratch, offer->model, r, &list, &terrain, settings->threads);
		for (size_t i = list.candidates; i < list.count; i++)
			field_observe(&fields[r], i, scratch);
	}
	for (size_t best; wanted-- && (best = best_candidate(fields, outputs, appeal, list.candidates)) != NOT_FOUND;) {
		memcpy(points + batch->count * inputs, list.points + best * inputs, inputs * sizeof(double));
		batch->origin[batch->count++] = list.origin[best];
		appeal[best] = 0;
		for (size_t r = 0; wanted && r < outputs; r++)
			field_observe(&fields[r], best, scratch);
	}
	arena_free(scratch);
}

static struct batch choose_by_gain(struct arena *arena, const struct offer *offer, const struct pick_settings *settings)
{
	const size_t inputs = offer->space->input_count, wanted = size_min(settings->batch, offer->candidates.count);
	const size_t most = size_min(MOST_SHORTLISTED, (size_t)sqrt(MOST_PAIRS / (double)output_count(offer)));
	const size_t size = size_min(size_max(LEAST_SHORTLISTED, SHORTLISTED_PER_PICK * wanted), most);
	double *settled = arena_doubles(arena, (offer->pending.count + wanted) * inputs);
	double *picked = settled + offer->pending.count * inputs;
	struct batch batch = { 0, ARENA_NEW(arena, size_t, wanted), picked };
	struct offer rest = *offer;

	/* A batch too large for one shortlist is picked in parts, with the earlier parts as pending. */
	if (offer->pending.count)
		memcpy(settled, offer->pending.values, offer->pending.count * inputs * sizeof(double));
	for (size_t before = NOT_FOUND; batch.count < wanted && batch.count != before;) {
		before = batch.count;
		rest.pending = (struct point_list){ settled, offer->pending.count + batch.count };
		pick_from_shortlist(&rest, settings, size, size_min(wanted - batch.count, size / SHORTLISTED_PER_PICK),
				    &batch, picked);
	}
	return batch;
}

const struct rule gain_rule = {
	.name = "gain",
	.summary = "what a trial would teach, against its noise, cost and chance of failing",
	.choose = choose_by_gain,
};
