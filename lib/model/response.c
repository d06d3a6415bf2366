#include "model/response.h"

#include "base/hash.h"
#include "base/map.h"
#include "model/noise.h"
#include "model/wild.h"

#include <math.h>
#include <string.h>

enum {
	MOST_REWEIGHTED_ROWS = 2000 /* with more, weighing rows by their noise gains too little to fit twice */
};

/* Once rows are weighed by true noise, it explains this much of their held-out error, */
static const double LEAST_EXPLAINED = 0.3, MOST_EXPLAINED = 1.3;
/* and that error seldom rises by more than this factor. */
static const double MOST_WORSENING = 1.35;

/* Some of the rows, and where each of all the rows went: NOT_FOUND if it was left out. */
struct selection {
	struct dataset data;
	double *weight;
	size_t *place;
};

/* Whether some point was tried more than once, and every such point gave the same result each time. */
static bool repeats_agree(const struct dataset *all, const double *targets)
{
	struct map seen = { 0 };
	size_t repeats = 0, agreements = 0;

	for (size_t i = 0; all->task == TASK_REAL && i < all->rows && agreements == repeats; i++) {
		const uint64_t key = hash_numbers(0, all->x + i * all->features, all->features);
		const size_t first = isnan(targets[i]) ? i : map_add(&seen, key, i);

		repeats += first != i;
		agreements += first != i && targets[first] == targets[i];
	}
	map_release(&seen);
	return repeats && agreements == repeats;
}

/* On a rig with no noise, repeats count as one row of more weight. Left apart, each would vouch for the other. */
static struct selection select_rows(struct arena *arena, const struct dataset *all, const double *targets)
{
	const size_t features = all->features;
	double *x = arena_doubles(arena, all->rows * features), *y = arena_doubles(arena, all->rows);
	struct selection kept = { *all, ARENA_NEW(arena, double, all->rows), ARENA_NEW(arena, size_t, all->rows) };
	const bool merge = repeats_agree(all, targets);
	struct map seen = { 0 };
	size_t rows = 0;

	for (size_t i = 0; i < all->rows; i++) {
		const double *point = all->x + i * features;
		size_t place = isnan(targets[i]) ? NOT_FOUND : rows;

		if (place == rows && merge)
			place = map_add(&seen, hash_numbers(0, point, features), rows);
		if (place == rows) {
			memcpy(x + rows * features, point, features * sizeof(*x));
			y[rows++] = all->task == TASK_BINARY ? 2 * targets[i] - 1 : targets[i];
		}
		if (place != NOT_FOUND)
			kept.weight[place] += all->weight[i];
		kept.place[i] = place;
	}
	map_release(&seen);
	kept.data = (struct dataset){ all->task, rows, features, x, y, kept.weight, all->input };
	return kept;
}

/* Leaves out the wild rows and fits again, if there are any. */
static void tame(struct arena *arena, struct response *response, const struct dataset *all, struct selection *kept,
		 struct committee_plan plan, struct verdict *verdict)
{
	bool *wild = ARENA_NEW(arena, bool, kept->data.rows);
	const size_t count = wild_find(&kept->data, &response->value, verdict, plan, wild);

	if (!count)
		return;

	double *targets = arena_copy(arena, all->y, all->rows, sizeof(double));
	double *rows = arena_doubles(arena, count);

	response->wild.items = rows;
	for (size_t i = 0; i < all->rows && response->wild.count < count; i++) {
		if (kept->place[i] != NOT_FOUND && wild[kept->place[i]]) {
			targets[i] = NAN;
			rows[response->wild.count++] = (double)i;
		}
	}
	*kept = select_rows(arena, all, targets);
	response->value = committee_fit(arena, &kept->data, plan, verdict);
}

/* Weighs each row by its noise and fits again, if that is uneven. */
static void weigh_by_noise(struct arena *arena, struct response *response, struct selection *kept,
			   struct committee_plan plan, struct verdict *verdict)
{
	struct committee scatter;
	struct verdict second;

	if (!noise_fit(arena, &kept->data, verdict, plan, &scatter))
		return;
	if (kept->data.rows > MOST_REWEIGHTED_ROWS) {
		response->scatter = scatter;
		return;
	}

	const double usual = noise_weigh(&scatter, &kept->data, kept->weight, arena);
	const struct committee value = committee_fit(arena, &kept->data, plan, &second);
	const double worsening = verdict_mean_square(&second, NULL) / verdict_mean_square(verdict, NULL);
	const double explained = second.noise / verdict_mean_square(&second, kept->weight);

	/* What looked like noise was a hard part of the function, which the second fit has given up on. */
	if (worsening > 1 && (explained < LEAST_EXPLAINED || explained > MOST_EXPLAINED))
		return;
	/* Both have estimated the usual noise, so they meet half way. */
	scatter.figures.centre += (log(second.noise) - usual) / 2;
	response->scatter = scatter;
	if (worsening < MOST_WORSENING) {
		response->value = value;
		*verdict = second;
	}
}

static void remember(struct arena *arena, struct response *response, const struct dataset *all,
		     const struct selection *kept, const struct verdict *verdict)
{
	const size_t rows = size_min(all->rows, REMEMBERED_ROWS);
	const struct committee_figures *figures = &response->value.figures;
	double *held_out = arena_doubles(arena, rows);

	for (size_t i = 0; i < rows; i++)
		held_out[i] = kept->place[i] < verdict->rows
				      ? figures->centre + figures->scale * verdict->held_out.mean[kept->place[i]]
				      : NAN;
	response->measured = (struct numbers){ arena_copy(arena, all->y, rows, sizeof(double)), rows };
	response->held_out = (struct numbers){ held_out, rows };
}

struct response response_fit(struct arena *arena, const struct dataset *data, struct committee_plan plan)
{
	struct selection kept = select_rows(arena, data, data->y);
	struct verdict verdict;
	struct response response = { .value = committee_fit(arena, &kept.data, plan, &verdict) };

	plan.progress = (struct progress){ 0 };
	if (data->task == TASK_REAL && plan.duty == DUTY_OUTPUT && response.value.count) {
		tame(arena, &response, data, &kept, plan, &verdict);
		weigh_by_noise(arena, &response, &kept, plan, &verdict);
	}
	remember(arena, &response, data, &kept, &verdict);
	return response;
}

bool response_open(struct arena *arena, struct response *response)
{
	return committee_open(arena, &response->value) && committee_open(arena, &response->scatter);
}

bool response_has_seen_above(const struct response *response, double floor)
{
	for (size_t i = 0; i < response->measured.count; i++)
		if (response->measured.items[i] > floor)
			return true;
	return response->value.count;
}

void response_noise(const struct response *response, struct points points, struct belief belief, double *noise,
		    struct arena *scratch)
{
	if (response->scatter.count) {
		noise_predict(&response->scatter, points, noise, scratch);
		return;
	}
	for (size_t i = 0; i < points.count; i++) {
		const double spread = belief.mean[i] * (1 - belief.mean[i]);

		noise[i] = response->value.task == TASK_BINARY ? fmax(spread - belief.variance[i], spread / 10)
							       : response->value.figures.noise;
	}
}
