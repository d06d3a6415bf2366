#include "view/series.h"

#include "campaign/curve.h"

#include <math.h>
#include <string.h>

enum {
	MOST_METHODS = 12
};

/* Best first. */
static const struct measure measures[] = {
	{ "mean", "mean under the policy", false, false },
	{ "rmse", "root mean square error", false, true },
	{ "success", "misses (%)", true, true },
	{ "accuracy", "wrongly predicted (%)", true, true },
};

double number_named(const struct row *row, const char *name)
{
	double value = NAN;

	return cell_number(cell_named(row, name), &value) ? value : NAN;
}

const struct measure *series_measure(const struct exhibit *exhibit, const char *output)
{
	for (size_t i = 0; i < COUNT_OF(measures); i++)
		if (!isnan(curve_latest(exhibit->curve,
					arena_format(exhibit->arena, "%s_%s", output, measures[i].metric))))
			return &measures[i];
	return NULL;
}

const char *series_first_output(const struct exhibit *exhibit)
{
	const struct header *header = table_header(exhibit->curve);

	for (size_t i = 0; i < header->count; i++) {
		const char *name = header->names[i], *end = strrchr(name, '_');
		const char *output = arena_format(exhibit->arena, "%.*s", end ? (int)(end - name) : 0, name);

		if (series_measure(exhibit, output))
			return output;
	}
	return "";
}

static struct interval read_score(struct arena *arena, const struct row *row, const char *column, bool is_rate)
{
	const struct interval score = { number_named(row, column),
					number_named(row, arena_format(arena, "%s_low", column)),
					number_named(row, arena_format(arena, "%s_high", column)) };

	return is_rate ? (struct interval){ 100 * (1 - score.value), 100 * (1 - score.high), 100 * (1 - score.low) }
		       : score;
}

size_t series_read(const struct exhibit *exhibit, const char *output, const struct measure *measure,
		   struct series **series)
{
	struct arena *arena = exhibit->arena;
	const char *column = arena_format(arena, "%s_%s", output, measure->metric);
	const size_t rows = table_rows(exhibit->curve);
	struct series *all = *series = ARENA_NEW(arena, struct series, MOST_METHODS);
	size_t count = 0;

	for (size_t i = 0; i < rows; i++) {
		const struct row row = table_row(exhibit->curve, i);
		const struct milestone point = { number_named(&row, "trials"), number_named(&row, "cost"),
						 read_score(arena, &row, column, measure->is_rate) };
		size_t at = 0;

		while (at < count && strcmp(all[at].method, cell_named(&row, "method")) != 0)
			at++;
		if (at == MOST_METHODS || isnan(point.score.value) || isnan(point.trials))
			continue;
		if (at == count)
			all[count++] = (struct series){ cell_named(&row, "method"), 0,
							ARENA_NEW(arena, struct milestone, rows) };
		all[at].points[all[at].count++] = point;
	}
	return count;
}
