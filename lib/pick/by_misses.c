/* Step 7 of Stone and Veloso (1995): the second net lets through the examples that would probably be missed. */
#include "pick/filter.h"

#include "base/random.h"
#include "model/anatomy.h"
#include "pick/candidates.h"
#include "pick/keeper.h"

#include <math.h>

/* No region is given up: a map drawn from a few tests can be wrong. */
static const double LEAST_CHANCE = 0.05;

struct sieve {
	const struct committee *map;
	double worst; /* the highest risk that the map gives any of its own tests */
	struct random random;
	struct keeper *reserve; /* rows turned away, in case the candidates run out */
	size_t kept;
};

/* The chance of a miss, or the square of the error's size. */
static double *risks_at(const struct committee *map, struct points points, struct arena *arena)
{
	double *risk = arena_doubles(arena, points.count);

	committee_predict(map, points, (struct belief){ risk, NULL }, arena);
	for (size_t i = 0; map->task == TASK_REAL && i < points.count; i++)
		risk[i] = pow(fmax(map->figures.centre + map->figures.scale * risk[i], 0), 2);
	return risk;
}

static void sift_block(struct filter *filter, struct sieve *sieve, const struct table *rows, const double *risk)
{
	for (size_t i = 0; i < table_rows(rows) && sieve->kept < filter->settings.batch; i++) {
		const struct row row = table_row(rows, i);
		const double chance = sieve->worst > 0 ? fmax(risk[i] / sieve->worst, LEAST_CHANCE) : 1;
		const double draw = random_uniform(&sieve->random);

		if (draw < chance) {
			writer_row(filter->writer, row.cells, row.header->count);
			sieve->kept++;
		} else {
			keeper_offer(sieve->reserve, chance / draw, &row, NULL);
		}
	}
}

static bool sift(struct filter *filter, const struct model *map, struct candidates *candidates, struct sieve *sieve,
		 struct arena *scratch, struct error *error)
{
	const struct header *header = reader_header(filter->reader);
	const struct arena_mark mark = arena_mark(scratch);
	enum read_status status = READ_ROW;
	size_t spare;

	writer_row(filter->writer, header->names, header->count);
	while (sieve->kept < filter->settings.batch && (status = candidates_next(candidates, error)) == READ_ROW) {
		const struct points points =
			model_encode(map, candidates->points, table_rows(candidates->rows), scratch);

		sift_block(filter, sieve, candidates->rows, risks_at(sieve->map, points, scratch));
		arena_rewind(scratch, mark);
		if (!writer_flush(filter->writer, error))
			return false;
	}

	const struct kept *reserve = keeper_finish(sieve->reserve, &spare);

	for (size_t i = 0; status == READ_END && i < spare && sieve->kept++ < filter->settings.batch; i++)
		writer_row(filter->writer, reserve[i].row.cells, header->count);
	return status != READ_ERROR;
}

bool filter_by_misses(struct filter *filter, const struct model *map, struct error *error)
{
	struct arena *scratch = arena_create();
	struct sieve sieve = { &map->responses[0].value, 0, random_stream(filter->settings.seed, 0),
			       keeper_create(filter->settings.batch, 0), 0 };
	const double *risk = risks_at(sieve.map, map->tried, scratch);
	struct candidates candidates;

	for (size_t i = 0; i < map->tried.count; i++)
		sieve.worst = fmax(sieve.worst, risk[i]);

	const bool ok = candidates_open(&candidates, scratch, map->space, filter->reader, error) &&
			sift(filter, map, &candidates, &sieve, scratch, error);

	candidates_close(&candidates);
	keeper_free(sieve.reserve);
	arena_free(scratch);
	return ok;
}
