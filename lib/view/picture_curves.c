/* The error as trials, or their cost, add up. */
#include "campaign/account.h"
#include "campaign/curve.h"
#include "view/picture.h"
#include "view/scale.h"
#include "view/series.h"

#include <math.h>

static const double LOG_SCALE_RATIO = 3; /* errors that differ by less are easier to read on a plain scale */
static const double BAND_REACH = 3;	 /* one early interval is not to squeeze the curve by more */

/* Okabe and Ito's colours, which the colour-blind can tell apart. */
static const char *const colours[] = { "0072b2", "d55e00", "009e73", "cc79a7", "e69f00", "56b4e9", "000000" };

struct chart {
	const struct measure *measure;
	struct series *series;
	size_t count;
	bool by_cost, is_log;
	struct range across, up; /* in places */
};

static double spent(const struct chart *chart, const struct milestone *point)
{
	return chart->by_cost ? point->cost : point->trials;
}

static double place(const struct chart *chart, double score)
{
	return chart->is_log ? log10(score < 0 ? 0 : score) : score;
}

static void fit_ranges(struct chart *chart)
{
	struct range values = RANGE_EMPTY, bands = RANGE_EMPTY;

	chart->across = (struct range){ 0, 0 };
	for (const struct series *series = chart->series; series < chart->series + chart->count; series++) {
		for (const struct milestone *point = series->points; point < series->points + series->count; point++) {
			range_include(&chart->across, spent(chart, point));
			range_include(&values, point->score.value);
			range_include(&bands, point->score.value);
			range_include(&bands, point->score.low);
			range_include(&bands, point->score.high);
		}
	}
	chart->across.high = range_padded(chart->across, 0.03).high;
	chart->is_log = chart->measure->is_error && values.low > 0 && values.high > LOG_SCALE_RATIO * values.low;
	if (chart->measure->is_error && values.high > 0)
		bands = (struct range){ fmax(bands.low, values.low / BAND_REACH),
					fmin(bands.high, values.high * BAND_REACH) };
	chart->up = range_padded((struct range){ place(chart, bands.low), place(chart, bands.high) }, 0.05);
	if (chart->measure->is_error && !chart->is_log)
		chart->up.low = 0;
}

static void draw_series(const struct chart *chart, size_t index, struct canvas *canvas)
{
	const struct series *series = &chart->series[index];
	const struct milestone *end = series->points + series->count;
	const char *colour = colours[index % COUNT_OF(colours)];
	const bool is_text = canvas->medium == MEDIUM_TEXT;

	for (const struct milestone *point = series->points; !is_text && point < end; point++)
		PANEL_ROW(canvas, spent(chart, point),
			  clamp(place(chart, point->score.low), chart->up.low, chart->up.high),
			  clamp(place(chart, point->score.high), chart->up.low, chart->up.high));
	panel_layer(canvas,
		    arena_format(canvas->arena,
				 series->count > 1 ? "with filledcurves fs transparent solid 0.18 noborder lc '#%s'"
						   : "using 1:2:2:3 with yerrorbars pt -1 lc '#%s'",
				 colour),
		    NULL);
	for (const struct milestone *point = series->points; point < end; point++)
		PANEL_ROW(canvas, spent(chart, point), place(chart, point->score.value));
	panel_layer(canvas,
		    is_text ? "with linespoints"
			    : arena_format(canvas->arena, "with linespoints lw 2 pt %zu ps 0.6 lc '#%s'",
					   7 + index % 4 * 2, colour),
		    *series->method ? series->method : NULL);
}

static void draw_chart(const struct view *view, struct canvas *canvas, bool by_cost)
{
	const struct exhibit *exhibit = view->exhibit;
	const char *source = account_of_source(exhibit->curve), *spending = by_cost ? "cost" : "trials";
	struct chart chart = { .measure = series_measure(exhibit, view->output_name), .by_cost = by_cost };

	chart.count = series_read(exhibit, view->output_name, chart.measure, &chart.series);
	fit_ranges(&chart);
	panel_start(canvas,
		    arena_format(canvas->arena, "%s by %s: %s", chart.measure->is_error ? "Error" : "Result", spending,
				 view->output_name),
		    canvas->medium == MEDIUM_TEXT
			    ? source
			    : arena_format(canvas->arena, "%s%swith 95%% intervals", source, *source ? ", " : ""));
	scale_set_plain(canvas, "x", by_cost ? "total cost" : "trials", chart.across);
	(chart.is_log ? scale_set_log : scale_set_plain)(canvas, "y", chart.measure->words, chart.up);
	for (size_t i = 0; i < chart.count; i++)
		draw_series(&chart, i, canvas);
	panel_finish(canvas);
}

static const char *lacks_scores(const struct view *view)
{
	return series_measure(view->exhibit, view->output_name) && !isnan(curve_latest(view->exhibit->curve, "trials"))
		       ? NULL
		       : "it has no learning curve of that output";
}

static const char *lacks_costs(const struct view *view)
{
	return isnan(curve_latest(view->exhibit->curve, "cost")) ? "the space has no cost" : lacks_scores(view);
}

static void draw_by_trials(const struct view *view, struct canvas *canvas)
{
	draw_chart(view, canvas, false);
}

static void draw_by_cost(const struct view *view, struct canvas *canvas)
{
	draw_chart(view, canvas, true);
}

const struct picture error_picture = { "error", lacks_scores, draw_by_trials };
const struct picture error_by_cost_picture = { "error-by-cost", lacks_costs, draw_by_cost };
