/* Predicted against measured, on rows that the model had not seen. */
#include "model/insight.h"
#include "space/binding.h"
#include "view/picture.h"
#include "view/scale.h"

#include <math.h>

enum {
	MOST_PAIRS = 2000,
	MOST_COUNTED_LEVELS = 12 /* with more, the counts no longer fit in their cells */
};

struct pairs {
	struct held_out_pairs values;
	struct variable output;
	const char *source;
};

/* The measured and the predicted column as the two variables of a space, so that each is read by the output's type. */
static void read_tested(const struct view *view, struct pairs *pairs)
{
	const struct exhibit *exhibit = view->exhibit;
	struct variable columns[] = { pairs->output, pairs->output };
	const struct space space = { .count = COUNT_OF(columns), .variables = columns };
	struct held_out_pairs *values = &pairs->values;
	struct error unreadable;

	columns[1].name = arena_format(exhibit->arena, "%s_pred", columns[0].name);
	*values = (struct held_out_pairs){ 0, arena_doubles(exhibit->arena, MOST_PAIRS),
					   arena_doubles(exhibit->arena, MOST_PAIRS) };

	const struct binding *binding =
		binding_create(exhibit->arena, &space, table_header(exhibit->tested_rows), NEED_NOTHING, &unreadable);

	for (size_t i = 0; i < table_rows(exhibit->tested_rows) && values->count < MOST_PAIRS; i++) {
		const struct row row = table_row(exhibit->tested_rows, i);
		double pair[COUNT_OF(columns)];

		if (binding_failed(binding, &row) || !binding_read(binding, &row, space.count, pair, &unreadable) ||
		    isnan(pair[0] + pair[1]))
			continue;
		values->measured[values->count] = pair[0];
		values->predicted[values->count++] = pair[1];
	}
}

static struct pairs find_pairs(const struct view *view)
{
	const struct exhibit *exhibit = view->exhibit;
	struct pairs pairs = { .output = exhibit->space->variables[view->output], .source = "test" };

	if (exhibit->tested_rows && !exhibit_has_target(exhibit, view->output_name))
		read_tested(view, &pairs);
	if (pairs.values.count || !exhibit->model)
		return pairs;
	return (struct pairs){ model_held_out(exhibit->model, view->output, exhibit->arena),
			       model_space(exhibit->model)->variables[view->output], "held-out" };
}

static void draw_numbers(const struct pairs *pairs, struct canvas *canvas)
{
	const bool is_log = pairs->output.type == TYPE_LOG, is_text = canvas->medium == MEDIUM_TEXT;
	const struct held_out_pairs *values = &pairs->values;
	double(*places)[2] = arena_take(canvas->arena, values->count, sizeof(*places));
	struct range range = RANGE_EMPTY;

	for (size_t i = 0; i < values->count; i++) {
		places[i][0] = is_log ? log10(values->measured[i]) : values->measured[i];
		places[i][1] = is_log ? log10(values->predicted[i]) : values->predicted[i];
		range_include(&range, places[i][0]);
		range_include(&range, places[i][1]);
	}
	range = range_padded(range, 0.04);
	(is_log ? scale_set_log : scale_set_plain)(canvas, "x", "measured", range);
	(is_log ? scale_set_log : scale_set_plain)(canvas, "y", "predicted", range);
	PANEL_ROW(canvas, range.low, range.low);
	PANEL_ROW(canvas, range.high, range.high);
	panel_layer(canvas, is_text ? "with lines lt 0" : "with lines lc " GREY, NULL);
	for (size_t i = 0; i < values->count; i++)
		panel_row(canvas, places[i], 2);
	panel_layer(canvas, is_text ? "with points pt 'o'" : "with points pt 7 ps 0.6 lc " BLUE, NULL);
}

static void draw_counts(struct canvas *canvas, const double *counts, size_t levels, const char *style)
{
	for (size_t measured = 0; measured < levels; measured++)
		for (size_t predicted = 0; predicted < levels; predicted++)
			if (counts[measured * levels + predicted] > 0)
				PANEL_ROW(canvas, (double)measured, (double)predicted,
					  counts[measured * levels + predicted]);
	panel_layer(canvas, style, NULL);
}

static void draw_classes(const struct pairs *pairs, struct canvas *canvas)
{
	const size_t levels = pairs->output.level_count;
	double *counts = ARENA_NEW(canvas->arena, double, levels *levels), most = 1;
	struct variable axis = pairs->output;

	for (size_t i = 0; i < pairs->values.count; i++) {
		const double measured = pairs->values.measured[i], predicted = pairs->values.predicted[i];

		if (measured < (double)levels && predicted < (double)levels)
			most = fmax(most, ++counts[(size_t)measured * levels + (size_t)predicted]);
	}
	axis.name = "measured";
	scale_set(canvas, "x", &axis);
	axis.name = "predicted";
	scale_set(canvas, "y", &axis);
	buffer_format(
		canvas->script,
		"unset grid\nunset colorbox\nset cbrange [0:%g]\nset palette defined (0 '#eef5fb', 1 '#6baed6')\n",
		most);
	if (canvas->medium != MEDIUM_TEXT)
		draw_counts(canvas, counts, levels,
			    "using 1:2:(0.48):(0.48):3 with boxxyerror fs solid noborder lc palette");
	if (canvas->medium == MEDIUM_TEXT || levels <= MOST_COUNTED_LEVELS)
		draw_counts(canvas, counts, levels, "with labels");
}

static const char *lacks_pairs(const struct view *view)
{
	if (!view_lacks_trials(view) && find_pairs(view).values.count)
		return NULL;
	return view_lacks_model(view) ? view_lacks_model(view) : "it has too few results to hold any out";
}

static void draw_fit(const struct view *view, struct canvas *canvas)
{
	const struct pairs pairs = find_pairs(view);

	panel_start(canvas, arena_format(canvas->arena, "Predicted against measured: %s", view->output_name),
		    arena_format(canvas->arena, "%zu %s trials", pairs.values.count, pairs.source));
	if (pairs.output.level_count)
		draw_classes(&pairs, canvas);
	else
		draw_numbers(&pairs, canvas);
	panel_finish(canvas);
}

const struct picture fit_picture = { "fit", lacks_pairs, draw_fit };
