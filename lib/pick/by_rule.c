#include "pick/filter.h"

#include "base/hash.h"
#include "base/map.h"
#include "base/random.h"
#include "model/anatomy.h"
#include "pick/candidates.h"
#include "pick/keeper.h"
#include "pick/prospect.h"
#include "space/constraints.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
	/* A rule that chooses a whole batch sees a fair sample of at least this many candidates, */
	LEAST_SAMPLE = 4096,
	SAMPLE_PER_PICK = 32, /* and of this many for each pick. */
};

struct job {
	struct filter *filter;
	const struct rule *rule;
	struct offer offer;
	struct arena *arena;
	struct candidates candidates;
	struct constraints *constraints;
	struct map barred;     /* points that are pending, or ranked already */
	size_t *doubt_columns; /* each output's Y_sd, where there is no model */
	size_t doubt_count;
	struct keeper *keeper; /* each row comes with its point and then its doubts */
};

static bool find_doubt_columns(struct job *job, struct error *error)
{
	const struct space *space = job->offer.space;

	job->doubt_count = job->offer.model || job->rule == &random_rule ? 0 : space->output_count;
	job->doubt_columns = ARENA_NEW(job->arena, size_t, job->doubt_count);
	for (size_t o = 0; o < job->doubt_count; o++) {
		const char *name = arena_format(job->arena, "%s_sd", space->variables[space->input_count + o].name);

		if (!header_require(reader_header(job->filter->reader), name, &job->doubt_columns[o], error))
			return false;
	}
	return true;
}

static void offer_row(struct job *job, double key, const struct row *row, const double *numbers)
{
	const uint64_t point = hash_numbers(0, numbers, job->offer.space->input_count);

	if (!constraints_allow(job->constraints, numbers) || map_find(&job->barred, point) != NOT_FOUND)
		return;
	/* A rule that chooses wants a fair sample, repeats and all. */
	if (keeper_offer(job->keeper, key, row, numbers) && !job->rule->choose)
		map_add(&job->barred, point, 0);
}

static bool keep_block(struct job *job, struct random *random, struct error *error)
{
	const struct pick_settings *settings = &job->filter->settings;
	const size_t inputs = job->offer.space->input_count, count = table_rows(job->candidates.rows);
	const size_t before = job->candidates.total - count;
	const struct prospect *prospects = NULL;
	double *numbers = arena_doubles(job->arena, inputs + job->doubt_count);

	if (job->rule->worth)
		prospects = prospects_survey(job->arena, job->offer.model,
					     model_encode(job->offer.model, job->candidates.points, count, job->arena),
					     true, settings->threads);
	for (size_t i = 0; i < count && before + i < MOST_CANDIDATES; i++) {
		const struct row row = table_row(job->candidates.rows, i);

		memcpy(numbers, job->candidates.points + i * inputs, inputs * sizeof(double));
		for (size_t o = 0; o < job->doubt_count; o++)
			if (!row_number(&row, job->doubt_columns[o], &numbers[inputs + o], error))
				return false;
		offer_row(job,
			  prospects ? job->rule->worth(prospects[i], settings->cost_weight) : random_uniform(random),
			  &row, numbers);
	}
	return true;
}

static bool keep_candidates(struct job *job, struct error *error)
{
	const size_t batch = job->filter->settings.batch, inputs = job->offer.space->input_count;
	const struct arena_mark mark = arena_mark(job->arena);
	struct random random = random_stream(job->filter->settings.seed, 0);
	enum read_status status = READ_ROW;

	job->keeper = keeper_create(job->rule->choose ? size_max(LEAST_SAMPLE, SAMPLE_PER_PICK * batch) : batch,
				    inputs + job->doubt_count);
	for (size_t i = 0; i < job->offer.pending.count; i++)
		map_add(&job->barred, hash_numbers(0, job->offer.pending.values + i * inputs, inputs), i);
	while (!job->filter->cut_short && (status = candidates_next(&job->candidates, error)) == READ_ROW) {
		if (!keep_block(job, &random, error))
			return false;
		job->filter->cut_short = job->candidates.total > MOST_CANDIDATES;
		arena_rewind(job->arena, mark);
	}
	return status != READ_ERROR;
}

/* The user's Y_sd columns as one variance, each over its own mean, since their units differ. */
static const double *pool_doubts(const struct job *job, const struct kept *kept, size_t count)
{
	double *doubts = ARENA_NEW(job->arena, double, count);

	for (size_t at = job->offer.space->input_count, o = 0; o < job->doubt_count; o++, at++) {
		double mean = 0;

		for (size_t i = 0; i < count; i++)
			mean += fmax(kept[i].numbers[at], 0) / (double)count;
		for (size_t i = 0; mean > 0 && i < count; i++)
			doubts[i] += pow(fmax(kept[i].numbers[at], 0) / mean, 2);
	}
	return doubts;
}

/* For a rule that has ranked them. */
static struct batch take_first(struct arena *arena, const struct offer *offer, const struct pick_settings *settings)
{
	const size_t count = size_min(settings->batch, offer->candidates.count);
	const struct batch batch = { count, ARENA_NEW(arena, size_t, count), offer->candidates.values };

	for (size_t i = 0; i < count; i++)
		batch.origin[i] = i;
	return batch;
}

/* Picks that the budget cannot pay for are left out. */
static void write_batch(const struct job *job, const struct kept *kept, struct batch batch)
{
	const struct header *header = reader_header(job->filter->reader);
	double left = job->filter->settings.max_cost;
	const double *costs = NULL;

	if (isfinite(left))
		costs = model_predict(job->offer.model, job->offer.space->cost, batch.points, batch.count, job->arena)
				.value;
	writer_row(job->filter->writer, header->names, header->count);
	for (size_t i = 0; i < batch.count; i++) {
		const double cost = costs ? fmax(costs[i], 0) : 0;

		if (cost > left * (1 + 1e-9))
			continue;
		left -= cost;
		writer_row(job->filter->writer, kept[batch.origin[i]].row.cells, header->count);
	}
}

static void choose_and_write(struct job *job)
{
	const size_t inputs = job->offer.space->input_count;
	size_t count;
	const struct kept *kept = keeper_finish(job->keeper, &count);
	double *points = arena_doubles(job->arena, count * inputs);

	for (size_t i = 0; i < count; i++)
		memcpy(points + i * inputs, kept[i].numbers, inputs * sizeof(double));
	job->offer.candidates = (struct point_list){ points, count };
	job->offer.doubts = job->offer.model ? NULL : pool_doubts(job, kept, count);
	write_batch(
		job, kept,
		(job->rule->choose ? job->rule->choose : take_first)(job->arena, &job->offer, &job->filter->settings));
}

static bool check_request(const struct job *job, struct error *error)
{
	if (job->rule->worth && !job->offer.model)
		return FAIL(error, "--by %s needs --model; without one, name a column such as Y_sd", job->rule->name);
	if (isfinite(job->filter->settings.max_cost) && (!job->offer.model || job->offer.space->cost == NOT_FOUND))
		return FAIL(error, "--max-cost needs a model whose space has a column with the role 'cost'");
	return true;
}

bool filter_by_rule(struct filter *filter, const struct rule *rule, const struct model *model,
		    const struct space *space, struct error *error)
{
	struct job job = { filter,
			   rule,
			   { space, model, NULL, { 0 }, { 0 } },
			   arena_create(),
			   .constraints = constraints_create(space) };
	const bool ok = check_request(&job, error) &&
			candidates_read_all(filter->pending_path, space, &job.offer.pending, error) &&
			candidates_open(&job.candidates, job.arena, space, filter->reader, error) &&
			find_doubt_columns(&job, error) && keep_candidates(&job, error);

	if (ok)
		choose_and_write(&job);
	keeper_free(job.keeper);
	map_release(&job.barred);
	candidates_close(&job.candidates);
	constraints_free(job.constraints);
	free((void *)job.offer.pending.values);
	arena_free(job.arena);
	return ok;
}
