#include "view/series.h"

#include "campaign/curve.h"
#include "csv/name.h"

#include <math.h>
#include <string.h>

enum {
	MOST_METHODS = 12
};

/* Best first. */
static const struct measure measures[] = {
	{ "mean", "mean", "mean under the policy", false, false },
	{ "rmse", "rmse", "root mean square error", false, true },
	{ "success", "miss_rate", "misses (%)", true, true },
	{ "accuracy", "error_rate", "wrongly predicted (%)", true, true },
};

bool series_is_cross_validated(const struct exhibit *exhibit)
{
	const size_t rows = table_rows(exhibit->curve);
	const struct row last = rows ? table_row(exhibit->curve, rows - 1) : (struct row){ 0 };

	return rows && strcmp(cell_named(&last, "source"), "cross-validation") == 0;
}

static double number_named(const struct row *row, const char *name)
{
	double value = NAN;

	return cell_number(cell_named(row, name), &value) ? value : NAN;
}

/* hone compare gives each output and metric rows of its own, where a run gives them columns. */
static bool is_comparison(const struct exhibit *exhibit)
{
	return header_find(table_header(exhibit->curve), "metric") != NOT_FOUND;
}

/* As it is shown. Its value is NAN if the row has none. */
static struct interval read_score(const struct exhibit *exhibit, const struct row *row, const char *output,
				  const struct measure *measure)
{
	if (is_comparison(exhibit)) {
		const bool fits = name_equal(cell_named(row, "output"), output) &&
				  strcmp(cell_named(row, "metric"), measure->compared) == 0;
		const double unit = !fits ? NAN : measure->is_rate ? 100 : 1;

		return (struct interval){ unit * number_named(row, "value"), unit * number_named(row, "low"),
					  unit * number_named(row, "high") };
	}

	const char *column = arena_format(exhibit->arena, "%s_%s", output, measure->metric);
	const double value = number_named(row, column);
	const double low = number_named(row, arena_format(exhibit->arena, "%s_low", column));
	const double high = number_named(row, arena_format(exhibit->arena, "%s_high", column));

	return measure->is_rate ? (struct interval){ 100 * (1 - value), 100 * (1 - high), 100 * (1 - low) }
				: (struct interval){ value, low, high };
}

const struct measure *series_measure(const struct exhibit *exhibit, const char *output)
{
	for (size_t i = table_rows(exhibit->curve); i--;) {
		const struct row row = table_row(exhibit->curve, i);

		for (const struct measure *measure = measures; measure < measures + COUNT_OF(measures); measure++)
			if (!isnan(read_score(exhibit, &row, output, measure).value))
				return measure;
	}
	return NULL;
}

const char *series_first_output(const struct exhibit *exhibit)
{
	const struct header *header = table_header(exhibit->curve);

	if (is_comparison(exhibit) && table_rows(exhibit->curve)) {
		const struct row first = table_row(exhibit->curve, 0);

		return cell_named(&first, "output");
	}
	for (size_t i = 0; i < header->count; i++) {
		const char *name = header->names[i], *end = strrchr(name, '_');
		const char *output = arena_format(exhibit->arena, "%.*s", end ? (int)(end - name) : 0, name);

		if (series_measure(exhibit, output))
			return output;
	}
	return "";
}

struct curves series_read(const struct exhibit *exhibit, const char *output, const char *spending)
{
	const size_t rows = table_rows(exhibit->curve);
	struct series *all = ARENA_NEW(exhibit->arena, struct series, MOST_METHODS);
	struct curves curves = { series_measure(exhibit, output), 0, all };

	for (size_t i = 0; curves.measure && i < rows; i++) {
		const struct row row = table_row(exhibit->curve, i);
		const struct milestone point = { number_named(&row, spending),
						 read_score(exhibit, &row, output, curves.measure) };
		size_t at = 0;

		while (at < curves.count && strcmp(all[at].method, cell_named(&row, "method")) != 0)
			at++;
		if (at == MOST_METHODS || isnan(point.score.value) || isnan(point.spent))
			continue;
		if (at == curves.count)
			all[curves.count++] = (struct series){ cell_named(&row, "method"), 0,
							       ARENA_NEW(exhibit->arena, struct milestone, rows) };
		all[at].points[all[at].count++] = point;
	}
	return curves;
}
