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

/* Some of the rows, and where each of all the rows went: NOT_FOUND if it was left out. */
struct selection {
	struct dataset data;
	double *weight;
	size_t *place;
};

/* Rows that agree in every digit are one trial of a rig with no noise. Left apart, each would vouch for the other. */
static struct selection select_rows(struct arena *arena, const struct dataset *all, const double *targets)
{
	const size_t features = all->features;
	double *x = arena_doubles(arena, all->rows * features), *y = arena_doubles(arena, all->rows);
	struct selection kept = { *all, ARENA_NEW(arena, double, all->rows), ARENA_NEW(arena, size_t, all->rows) };
	struct map seen = { 0 };
	size_t rows = 0;

	for (size_t i = 0; i < all->rows; i++) {
		const double *point = all->x + i * features;
		size_t place = isnan(targets[i]) ? NOT_FOUND : rows;

		if (place == rows && all->task == TASK_REAL)
			place = map_add(&seen, hash_numbers(hash_numbers(0, &targets[i], 1), point, features), rows);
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

	if (!wild_find(&kept->data, verdict, response->value.figures.noise, plan, wild))
		return;

	double *targets = arena_copy(arena, all->y, all->rows, sizeof(double));

	for (size_t i = 0; i < all->rows; i++)
		if (kept->place[i] != NOT_FOUND && wild[kept->place[i]])
			targets[i] = NAN;
	*kept = select_rows(arena, all, targets);
	response->value = committee_fit(arena, &kept->data, plan, verdict);
}

/* Weighs each row by its noise and fits again, if that is uneven. */
static void weigh_by_noise(struct arena *arena, struct response *response, struct selection *kept,
			   struct committee_plan plan, struct verdict *verdict)
{
	const size_t rows = kept->data.rows;
	const double *given = arena_copy(arena, kept->weight, rows, sizeof(double));

	for (int pass = 0; pass < TUNE(NPASS, 1); pass++) {
		struct committee scatter;
		if (!noise_fit(arena, &kept->data, verdict, plan, &scatter))
			return;
		response->scatter = scatter;

		double *noise = arena_doubles(arena, rows), usual = 0;

		noise_predict(&response->scatter, (struct points){ kept->data.x, rows }, noise, arena);
		for (size_t i = 0; i < rows; i++)
			usual += log(noise[i]) / (double)rows;
		if (rows <= MOST_REWEIGHTED_ROWS) {
			for (size_t i = 0; i < rows; i++)
				kept->weight[i] = given[i] * pow(exp(usual) / noise[i], TUNE(NP, 1));
			plan.keep_target_straight = true;
			response->value = committee_fit(arena, &kept->data, plan, verdict);
			/* The companion learned errors, which are doubt as well as noise; the committee knows the
			 * split. */
			response->scatter.figures.centre += log(response->value.figures.noise) - usual;
		}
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
