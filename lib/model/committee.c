#include "model/committee.h"

#include "base/hash.h"
#include "base/parallel.h"
#include "model/blend.h"
#include "model/calibrate.h"

#include <math.h>

enum {
	LEAST_ROWS = 3 /* with fewer, no error can be held out */
};

/* Held-out errors flatter: the settings, the weights and the choice of points have all seen those rows. */
static const double CAUTION = 1.6;

struct fitting {
	const struct dataset *data;
	struct committee_plan plan;
	struct lineup lineup;
	struct member members[MOST_MEMBERS];
	struct record records[MOST_MEMBERS];
	struct arena *arenas[MOST_MEMBERS];
	size_t first, threads; /* of the wave that is being fitted */

	/* What the leaders have shown. */
	struct bends found;
	double bar, bent_bar;
};

static void fit_member(void *context, size_t index, size_t worker)
{
	struct fitting *fitting = context;
	const size_t m = fitting->first + index;
	const struct recipe *recipe = &fitting->lineup.recipes[m];
	const struct fit_request request = {
		.data = fitting->data,
		.bar = recipe->bending == BEND_AS_FOUND ? fitting->bent_bar : fitting->bar,
		.seed = hash_mix(fitting->plan.seed, m),
		.threads = fitting->threads,
		.progress = progress_part(fitting->plan.progress, 1 / (double)fitting->lineup.count),
	};

	(void)worker;
	fitting->records[m] = member_fit(fitting->arenas[m], &fitting->members[m], recipe, request, fitting->found);
}

static void fit_wave(struct arena *arena, struct fitting *fitting, size_t first, size_t end)
{
	fitting->first = first;
	/* On large data members differ too much in time to share the threads out, so each may use them all. */
	fitting->threads =
		fitting->data->rows > 2000 ? fitting->plan.threads : parallel_share(end - first, fitting->plan.threads);
	for (size_t m = first; m < end; m++)
		fitting->arenas[m] = arena_child(arena);
	parallel_for(end - first, fitting->plan.threads, fit_member, fitting);
	fitting->bar = blend_members(fitting->members, fitting->records, end, fitting->data, arena);
}

static void find_best_bends(struct fitting *fitting)
{
	double least = INFINITY;

	for (size_t m = 0; m < fitting->lineup.leaders; m++) {
		const struct member *member = &fitting->members[m];

		if (member->feature_bends.count && member->figures.error < least) {
			least = member->figures.error;
			fitting->found =
				(struct bends){ (double *)member->feature_bends.items, member->figures.bend.amount };
			fitting->bent_bar = fitting->bar * pow(fitting->records[m].stretch, 2);
		}
	}
}

static void fit_members(struct arena *arena, struct fitting *fitting)
{
	const struct lineup *lineup = &fitting->lineup;

	fit_wave(arena, fitting, 0, lineup->leaders);
	if (lineup->leaders == lineup->count)
		return;
	find_best_bends(fitting);
	fit_wave(arena, fitting, lineup->leaders, lineup->count);
}

/* The weighted mean of the members' held-out beliefs; its variance counts their disagreement too. */
static void combine_records(const struct fitting *fitting, struct verdict *verdict)
{
	for (size_t i = 0; i < verdict->rows; i++) {
		double mean = 0, variance = 0;

		for (size_t m = 0; m < fitting->lineup.count; m++)
			if (fitting->members[m].figures.weight > 0)
				mean += fitting->members[m].figures.weight * fitting->records[m].held_out.mean[i];
		for (size_t m = 0; m < fitting->lineup.count; m++) {
			const struct belief own = fitting->records[m].held_out;

			if (fitting->members[m].figures.weight > 0)
				variance += fitting->members[m].figures.weight *
					    (own.variance[i] + (own.mean[i] - mean) * (own.mean[i] - mean));
		}
		verdict->held_out.mean[i] = mean;
		verdict->held_out.variance[i] = variance;
	}
}

double verdict_mean_square(const struct verdict *verdict, const double *weight)
{
	double mean = 0, count = 0;

	for (size_t i = 0; i < verdict->rows; i++) {
		const double square = pow(verdict->y[i] - verdict->held_out.mean[i], 2) * (weight ? weight[i] : 1);

		if (!isnan(square))
			mean += (square - mean) / ++count;
	}
	return mean;
}

static void seat_members(struct arena *arena, struct committee *committee, const struct fitting *fitting,
			 struct verdict *verdict)
{
	committee->members = ARENA_NEW(arena, struct member, fitting->lineup.count);
	committee->figures.noise = 0;
	for (size_t m = 0; m < fitting->lineup.count; m++) {
		const struct member *member = &fitting->members[m];

		if (member->figures.weight > 0) {
			committee->members[committee->count++] = *member;
			committee->figures.noise += member->figures.weight * fitting->records[m].noise;
		}
	}
	verdict->noise = committee->figures.noise;
	combine_records(fitting, verdict);
	if (committee->task == TASK_BINARY)
		return;

	const struct held_out rows = { verdict->rows, verdict->y, fitting->data->weight, verdict->held_out.mean,
				       verdict->held_out.variance };
	const double factor = calibrate_doubt(rows, committee->figures.noise).doubt_factor;
	const double noise_share = fmin(verdict->noise / verdict_mean_square(verdict, rows.weight), 1);

	/* Errors that are mostly noise cannot show that the members are too doubtful. */
	committee->figures.doubt_factor = fmax(CAUTION * factor, pow(CAUTION * factor, 1 - noise_share));
	for (size_t i = 0; i < verdict->rows; i++)
		verdict->held_out.variance[i] *= factor;
}

/* Sets the scale and the flat belief. False if the targets are all alike. */
static bool measure_targets(const struct dataset *data, struct committee_figures *figures)
{
	const double rows = (double)data->rows;
	double largest = 0, mean = 0, squares = 0;
	bool varied = false;

	for (size_t i = 0; i < data->rows; i++) {
		varied = varied || data->y[i] != data->y[0];
		mean += data->y[i] / rows;
		largest = fmax(largest, fabs(data->y[i]));
	}
	*figures = (struct committee_figures){ .scale = 1, .doubt_factor = 1 };
	if (data->task == TASK_BINARY) {
		figures->flat_mean = (rows * (1 + mean) + 1) / (2 * rows + 2); /* Jeffreys's estimate */
		figures->flat_variance = figures->flat_mean * (1 - figures->flat_mean) / (rows + 2);
		return varied;
	}
	/* In units of the largest, so that neither 1e200 nor 1e-200 overflows when squared. */
	for (size_t i = 0; varied && i < data->rows; i++)
		squares += pow(data->y[i] / largest - mean / largest, 2);
	figures->centre = varied || !data->rows ? mean : data->y[0];
	figures->scale = varied ? largest * sqrt(squares / rows) : largest > 0 ? largest : 1;
	figures->flat_variance = varied ? 4 : 1 / ((rows + 1) * (rows + 1));
	return varied;
}

struct committee committee_fit(struct arena *arena, const struct dataset *data, struct committee_plan plan,
			       struct verdict *verdict)
{
	struct committee committee = { .task = data->task, .features = data->features };
	const bool varied = measure_targets(data, &committee.figures);
	const size_t scored = size_min(data->rows, HELD_OUT_ROWS);
	double *standard = arena_doubles(arena, data->rows);
	struct dataset standardised = *data;

	for (size_t i = 0; i < data->rows; i++)
		standard[i] = (data->y[i] - committee.figures.centre) / committee.figures.scale;
	standardised.y = standard;
	*verdict = (struct verdict){
		scored, arena_doubles(arena, scored), { arena_doubles(arena, scored), arena_doubles(arena, scored) }, 0
	};
	for (size_t i = 0; i < scored; i++) {
		verdict->y[i] = data->task == TASK_BINARY ? standard[i] > 0 : standard[i];
		verdict->held_out.mean[i] = data->rows < LEAST_ROWS ? NAN : committee.figures.flat_mean;
		verdict->held_out.variance[i] = committee.figures.flat_variance;
	}
	if (!varied || data->rows < LEAST_ROWS) {
		progress_advance(plan.progress, 1);
		return committee;
	}

	struct fitting fitting = { &standardised, plan, .lineup = lineup_choose(plan.learner, plan.duty, data) };

	fit_members(arena, &fitting);
	seat_members(arena, &committee, &fitting, verdict);
	return committee;
}

bool committee_open(struct arena *arena, struct committee *committee)
{
	for (size_t m = 0; m < committee->count; m++)
		if (!member_open(arena, &committee->members[m], committee->features))
			return false;
	return true;
}
