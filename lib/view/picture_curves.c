/* The error as trials, or their cost, add up. */
#include "campaign/account.h"
#include "view/picture.h"
#include "view/scale.h"
#include "view/series.h"

#include <math.h>

static const double LOG_SCALE_RATIO = 3; /* errors that differ by less are easier to read on a plain scale */
static const double BAND_REACH = 3;	 /* one early interval is not to squeeze the curve by more */

struct chart {
	const struct measure *measure;
	struct series *series;
	size_t count;
	bool is_log;
	struct range across, up; /* in places */
};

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
			range_include(&chart->across, point->spent);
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
	const char *colour = distinct_colours[index % DISTINCT_COLOURS];
	const bool is_text = canvas->medium == MEDIUM_TEXT;

	for (const struct milestone *point = series->points; !is_text && point < end; point++)
		PANEL_ROW(canvas, point->spent, clamp(place(chart, point->score.low), chart->up.low, chart->up.high),
			  clamp(place(chart, point->score.high), chart->up.low, chart->up.high));
	panel_layer(canvas,
		    arena_format(canvas->arena,
				 series->count > 1 ? "with filledcurves fs transparent solid 0.18 noborder lc '#%s'"
						   : "using 1:2:2:3 with yerrorbars pt -1 lc '#%s'",
				 colour),
		    NULL);
	for (const struct milestone *point = series->points; point < end; point++)
		PANEL_ROW(canvas, point->spent, place(chart, point->score.value));
	panel_layer(canvas,
		    is_text ? "with linespoints"
			    : arena_format(canvas->arena, "with linespoints lw 2 pt %zu ps 0.6 lc '#%s'",
					   7 + index % 4 * 2, colour),
		    *series->method ? series->method : NULL);
}

static void draw_chart(const struct view *view, struct canvas *canvas, const char *spending)
{
	const struct curves curves = series_read(view->exhibit, view->output_name, spending);
	const char *source = *curves.series->method ? "mean over seeds" : account_of_source(view->exhibit->curve);
	struct chart chart = { .measure = curves.measure, .series = curves.series, .count = curves.count };

	fit_ranges(&chart);
	panel_start(canvas,
		    arena_format(canvas->arena, "%s by %s: %s", chart.measure->is_error ? "Error" : "Result", spending,
				 view->output_name),
		    canvas->medium == MEDIUM_TEXT
			    ? source
			    : arena_format(canvas->arena, "%s%swith 95%% intervals", source, *source ? ", " : ""));
	scale_set_plain(canvas, "x", spending, chart.across);
	(chart.is_log ? scale_set_log : scale_set_plain)(canvas, "y", chart.measure->words, chart.up);
	for (size_t i = 0; i < chart.count; i++)
		draw_series(&chart, i, canvas);
	panel_finish(canvas);
}

static const char *lacks_scores(const struct view *view)
{
	return series_read(view->exhibit, view->output_name, "trials").count
		       ? NULL
		       : "it has no learning curve of that output";
}

static const char *lacks_costs(const struct view *view)
{
	return series_read(view->exhibit, view->output_name, "cost").count ? NULL
	       : lacks_scores(view)					   ? lacks_scores(view)
									   : "the space has no cost";
}

static void draw_by_trials(const struct view *view, struct canvas *canvas)
{
	draw_chart(view, canvas, "trials");
}

static void draw_by_cost(const struct view *view, struct canvas *canvas)
{
	draw_chart(view, canvas, "cost");
}

const struct picture error_picture = { "error", lacks_scores, draw_by_trials };
const struct picture error_by_cost_picture = { "error-by-cost", lacks_costs, draw_by_cost };
