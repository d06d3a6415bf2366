#include "view/report.h"

#include "campaign/account.h"
#include "campaign/curve.h"
#include "model/insight.h"
#include "view/html.h"
#include "view/outlook.h"
#include "view/scale.h"
#include "view/series.h"

#include <math.h>
#include <string.h>

enum {
	PICTURED_OUTPUTS = 8,
	LISTED_INPUTS = 10,
	LISTED_NAMES = 12,
};

struct report {
	const struct exhibit *exhibit;
	const struct space *space;
	struct arena *arena;
	struct buffer *page;
	struct view views[PICTURED_OUTPUTS];
	size_t view_count;
};

static const struct {
	const char *metric, *words;
	bool is_rate;
} metrics[] = {
	{ "mean", "mean under the policy", false },
	{ "success", "success", true },
	{ "accuracy", "accuracy", true },
	{ "rmse", "root mean square error", false },
	{ "mae", "mean absolute error", false },
	{ "r2", "share of variance explained (R²)", false },
	{ "coverage", "results inside the model's 95% interval", true },
};

static const char *name_of(const struct report *report, size_t variable)
{
	return html_text(report->arena, report->space->variables[variable].name);
}

static const char *names_of(const struct report *report, size_t first, size_t count)
{
	const char *names = "";

	for (size_t i = 0; i < size_min(count, LISTED_NAMES); i++)
		names = arena_format(report->arena, "%s%s<b>%s</b>", names,
				     !i		     ? ""
				     : i + 1 < count ? ", "
						     : " and ",
				     name_of(report, first + i));
	return count > LISTED_NAMES ? arena_format(report->arena, "%s and %zu more", names, count - LISTED_NAMES)
				    : names;
}

static const char *counted(const struct report *report, size_t count, const char *noun)
{
	return arena_format(report->arena, "%zu %s%s", count, noun, count == 1 ? "" : "s");
}

static void add_picture(const struct report *report, const struct view *view, const struct picture *picture)
{
	if (picture->obstacle(view))
		return;
	buffer_add_text(report->page, "<figure>\n<!--gnuplot\n");

	struct canvas canvas = canvas_start(report->arena, report->page, MEDIUM_SVG, 1);

	picture->draw(view, &canvas);
	canvas_finish(&canvas);
	buffer_add_text(report->page, "-->\n</figure>\n");
}

/* Two pictures, of which the second may be NULL, for each of the first `count` views. */
static void add_panels(const struct report *report, size_t count, const struct picture *first,
		       const struct picture *second)
{
	buffer_add_text(report->page, "<div class=\"panels\">\n");
	for (size_t i = 0; i < count; i++) {
		add_picture(report, &report->views[i], first);
		if (second)
			add_picture(report, &report->views[i], second);
	}
	buffer_add_text(report->page, "</div>\n");
}

static double latest(const struct report *report, size_t output, const char *metric, const char *suffix)
{
	return curve_latest(
		report->exhibit->curve,
		arena_format(report->arena, "%s_%s%s", report->space->variables[output].name, metric, suffix));
}

static const char *figure_words(const struct report *report, double value, bool is_rate)
{
	return is_rate ? arena_format(report->arena, "%.1f%%", 100 * value) : scale_words(report->arena, value);
}

static void add_scores(const struct report *report, size_t output)
{
	const char *name = name_of(report, output);

	for (size_t i = 0; i < COUNT_OF(metrics); i++) {
		const double value = latest(report, output, metrics[i].metric, "");
		const double low = latest(report, output, metrics[i].metric, "_low");
		const double high = latest(report, output, metrics[i].metric, "_high");

		if (isnan(value))
			continue;
		buffer_format(report->page, "<tr><td><b>%s</b></td><td>%s</td><td>%s</td><td><small>", name,
			      metrics[i].words, figure_words(report, value, metrics[i].is_rate));
		if (!isnan(low + high))
			buffer_format(report->page, "%s to %s", figure_words(report, low, metrics[i].is_rate),
				      figure_words(report, high, metrics[i].is_rate));
		buffer_add_text(report->page, "</small></td></tr>\n");
		name = "";
	}
}

static void add_quality(const struct report *report)
{
	const struct table *curve = report->exhibit->curve;
	const double rows = latest(report, report->views[0].output, "rows", "");

	buffer_add_text(report->page, "<h2>How good the model is</h2>\n");
	if (!*account_of_source(curve) ||
	    !(rows > 0 || series_measure(report->exhibit, report->views[0].output_name))) {
		buffer_add_text(report->page, "<p>It has no score yet.</p>\n");
		return;
	}

	const struct row last = table_row(curve, table_rows(curve) - 1);

	buffer_format(
		report->page, "<p>Scored %s%s. %s</p>\n", account_of_source(curve),
		isnan(rows) ? "" : arena_format(report->arena, " (%.0f rows)", rows),
		series_is_cross_validated(report->exhibit)
			? "Each trial was predicted with it left out. Where trials are chosen and not drawn at random, "
			  "the error elsewhere may differ; hone loop's --tests or --test gives an independent score."
			: "The model had not been trained on these rows when they scored it.");
	buffer_add_text(report->page,
			"<table>\n<tr><th>Output</th><th>Measure</th><th>Value</th><th>95% interval</th></tr>\n");
	for (size_t i = 0; i < report->space->output_count; i++)
		add_scores(report, report->space->input_count + i);
	buffer_add_text(report->page, "</table>\n");
	for (size_t i = 0; i < report->view_count; i++)
		if (exhibit_has_target(report->exhibit, report->views[i].output_name))
			buffer_format(report->page, "<p>The errors of <b>%s</b> are distances from its target.</p>\n",
				      name_of(report, report->views[i].output));
	if (*cell_named(&last, "until"))
		buffer_format(report->page, "<p>The tests %s that %s.</p>\n",
			      strcmp(cell_named(&last, "verdict"), "met") == 0 ? "show" : "have <b>not</b> shown",
			      html_text(report->arena, cell_named(&last, "until")));
}

static void add_outlook(const struct report *report)
{
	buffer_add_text(report->page, "<h2>Would more trials help?</h2>\n");
	for (size_t i = 0; i < report->view_count; i++) {
		const struct outlook outlook = outlook_of(&report->views[i]);

		buffer_format(report->page, "<p>%s: <b>%s.</b> %s</p>\n", name_of(report, report->views[i].output),
			      outlook.verdict, outlook.reason);
	}
	buffer_add_text(report->page, "<h2>The learning curve, and predicted against measured</h2>\n");
	add_panels(report, report->view_count, &error_picture, &fit_picture);
}

static void add_importance(const struct report *report, const struct view *view)
{
	const size_t count = report->space->input_count;
	double *shares = model_importance(report->exhibit->model, view->output, report->arena);

	buffer_format(report->page, "<div>\n<h3>%s</h3>\n<table>\n", name_of(report, view->output));
	for (size_t i = 0; i < count; i++)
		shares[i] = fmax(shares[i], 0);
	for (size_t i = 0; i < size_min(count, LISTED_INPUTS); i++) {
		const size_t input = most_important(shares, count, NOT_FOUND);

		buffer_format(report->page,
			      "<tr><td>%s</td><td>%.1f%%</td><td class=\"bar\"><div style=\"width: "
			      "%.1f%%\"></div></td></tr>\n",
			      name_of(report, input), 100 * shares[input], 100 * shares[input]);
		shares[input] = -1;
	}
	buffer_add_text(report->page, "</table>\n</div>\n");
}

static void add_inputs(const struct report *report)
{
	buffer_add_text(report->page, "<h2>Which inputs matter</h2>\n");
	if (view_lacks_model(report->views)) {
		buffer_format(report->page, "<p>This needs one of hone's own models: %s.</p>\n",
			      html_text(report->arena, view_lacks_model(report->views)));
		return;
	}
	buffer_add_text(report->page,
			"<p>Each input's share of the change in the prediction when it alone is shuffled.</p>\n"
			"<div class=\"panels\">\n");
	for (size_t i = 0; i < report->view_count; i++) {
		add_importance(report, &report->views[i]);
		add_picture(report, &report->views[i], &surface_picture);
	}
	buffer_add_text(report->page, "</div>\n");
}

static void add_misses(const struct report *report)
{
	struct buffer regions = { 0 };

	buffer_add_text(report->page, "<h2>Where it still misses</h2>\n");
	if (misses_picture.obstacle(report->views)) {
		buffer_add_text(report->page,
				"<p>The run has no test trials to show that. This is where the model is least "
				"sure, and where the trials themselves scatter.</p>\n");
		add_panels(report, report->view_count, &doubt_picture, &noise_picture);
		return;
	}
	errormap_explain(&report->exhibit->tested, 0, &regions);
	buffer_format(report->page, "<pre>%s</pre>\n", html_text(report->arena, regions.bytes));
	buffer_release(&regions);
	add_panels(report, 1, &misses_picture, &doubt_picture);
}

static void add_spending(const struct report *report)
{
	const struct trials *trials = report->exhibit->trials;
	const size_t cost = report->space->cost;
	double total = 0, wasted = 0;
	size_t failed = 0;

	for (size_t row = 0; row < trials->rows; row++) {
		const double paid = cost == NOT_FOUND ? 0 : fmax(trials->values[row * report->space->count + cost], 0);

		failed += trials->failed[row];
		total += paid;
		wasted += trials->failed[row] ? paid : 0;
	}
	buffer_format(report->page, "<h2>Failures and cost</h2>\n<p>%zu of the %zu trials failed or timed out. ",
		      failed, trials->rows);
	if (cost == NOT_FOUND)
		buffer_add_text(report->page, "The space names no cost.</p>\n");
	else
		buffer_format(report->page,
			      "In all, the trials cost %.6g in <b>%s</b>, of which %.6g went on failures.</p>\n", total,
			      name_of(report, cost), wasted);
	add_panels(report, 1, &points_picture, &failure_picture);
	add_panels(report, 1, &cost_picture, &error_by_cost_picture);
}

bool report_write(const struct exhibit *exhibit, struct buffer *page, struct error *error)
{
	const struct space *space = exhibit->space;
	struct report report = { .exhibit = exhibit, .space = space, .arena = exhibit->arena, .page = page };

	if (!space)
		return FAIL(error, "%s holds only curves; give the --dir of a loop", exhibit->folder);
	for (; report.view_count < size_min(space->output_count, PICTURED_OUTPUTS); report.view_count++) {
		const struct view_request request = {
			.output = space->variables[space->input_count + report.view_count].name
		};

		if (!view_choose(&report.views[report.view_count], exhibit, &request, error))
			return false;
	}
	html_start(page, arena_format(report.arena, "hone report: %s", html_text(report.arena, exhibit->folder)));
	buffer_format(page, "<p>A model of %s from %s, after %s in %s.</p>\n",
		      names_of(&report, space->input_count, space->output_count),
		      names_of(&report, 0, space->input_count), counted(&report, exhibit->trials->rows, "trial"),
		      counted(&report, curve_latest_count(exhibit->curve, "round"), "round"));
	if (report.view_count < space->output_count)
		buffer_format(page, "<p>The first %zu outputs are drawn; hone plot --output draws any.</p>\n",
			      report.view_count);
	add_quality(&report);
	add_outlook(&report);
	add_inputs(&report);
	add_misses(&report);
	add_spending(&report);
	html_finish(page);
	return true;
}
