#include "view/scale.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
	MOST_TICS = 7,
	MOST_LEVEL_TICS = 16,
	LONGEST_LEVEL = 14, /* bytes of a level that are shown */
	LETTERS_ACROSS = 44 /* more than that, and the levels along the bottom are slanted */
};

static const double SHAKE = 0.5; /* of the distance between two levels */

void range_include(struct range *range, double value)
{
	if (isfinite(value))
		*range = (struct range){ fmin(range->low, value), fmax(range->high, value) };
}

struct range range_padded(struct range range, double share)
{
	if (range.low > range.high)
		return (struct range){ 0, 1 };

	const double width = range.high - range.low, size = fabs(range.high);
	/* gnuplot cannot put tics in a range that is all rounding. */
	const double margin = width > 1e-9 * size ? share * width : size > 0 ? 0.1 * size : 1;

	return (struct range){ range.low - margin, range.high + margin };
}

/* Whether each value has a place and a label of its own. */
static bool is_listed(const struct variable *variable)
{
	return variable->level_count || variable->setting_count || variable->min == variable->max;
}

double scale_at(const struct variable *variable, double position)
{
	const double count = (double)variable_value_count(variable);

	if (count > 0)
		return (is_listed(variable) ? 0 : variable->min) + position * count - 0.5;
	if (variable->type == TYPE_LOG)
		return log10(variable->min) * (1 - position) + log10(variable->max) * position;
	return variable->min * (1 - position) + variable->max * position;
}

double scale_place(const struct variable *variable, double value, struct random *shake)
{
	const double place = scale_at(variable, variable_position(variable, value));

	return variable_value_count(variable) ? place + SHAKE * (random_uniform(shake) - 0.5) : place;
}

const char *scale_words(struct arena *arena, double value)
{
	return arena_format(arena, "%.10g", strtod(arena_format(arena, "%.4g", value), NULL));
}

static void make_room_for_tic(struct canvas *canvas, const char *axis, size_t letters)
{
	if (strcmp(axis, "cb") == 0)
		canvas->colour_letters = size_max(canvas->colour_letters, letters);
}

void scale_set_plain(struct canvas *canvas, const char *axis, const char *label, struct range range)
{
	const double step = (range.high - range.low) / (MOST_TICS - 1), decade = pow(10, floor(log10(step)));
	const double round_step = decade * (step > 5 * decade ? 10 : step > 2 * decade ? 5 : step > decade ? 2 : 1);

	for (int i = 0; i < MOST_TICS; i++)
		make_room_for_tic(
			canvas, axis,
			strlen(arena_format(canvas->arena, "%.10g", (ceil(range.low / round_step) + i) * round_step)));
	if (strcmp(axis, "cb") == 0)
		canvas->colour_label = label;
	else
		buffer_format(canvas->script, "set %slabel %s\n", axis, canvas_quote(canvas, label));
	buffer_format(canvas->script, "set %srange [%.17e:%.17e]\nset %stics %.17e format '%%.10g'\n", axis, range.low,
		      range.high, axis, round_step);
}

static void set_tics(struct canvas *canvas, const char *axis, const char *tics)
{
	if (*tics)
		buffer_format(canvas->script, "set %stics (%s)\n", axis, tics + strlen(", "));
}

/* gnuplot takes a tic's label for a format. */
static const char *add_tic(struct canvas *canvas, const char *tics, const char *label, double place)
{
	char text[2 * LONGEST_LEVEL + 16] = "";
	size_t length = 0, taken = 0;

	for (; label[taken] && (taken < LONGEST_LEVEL || (taken < LONGEST_LEVEL + 3 && (label[taken] & 0xc0) == 0x80));
	     taken++) {
		text[length++] = label[taken];
		if (label[taken] == '%')
			text[length++] = '%';
	}
	return arena_format(canvas->arena, "%s, %s %.17e", tics,
			    canvas_quote(canvas, arena_format(canvas->arena, "%s%s", text, label[taken] ? ".." : "")),
			    place);
}

/* Decades, or 1, 2 and 5 in each, or in a narrow range the round numbers that a plain axis would have. */
void scale_set_log(struct canvas *canvas, const char *axis, const char *label, struct range places)
{
	static const double marks[] = { 1, 2, 5 };
	const double decades = places.high - places.low, low = pow(10, places.low);
	const double step = pow(10, floor(log10(pow(10, places.high) - low) - 0.3));
	const int skip = (int)ceil(decades / MOST_TICS), per_decade = decades > 2.5 ? 1 : (int)COUNT_OF(marks);
	const int stride = (int)ceil((pow(10, places.high) - low) / step / MOST_TICS);
	const char *tics = "";

	scale_set_plain(canvas, axis, label, places);
	for (int i = 0; i < 2 * MOST_TICS; i++) {
		const int decade = (int)floor(places.low) + i / per_decade * skip;
		const double value = decades < 1 ? (floor(low / step / stride) + i) * step * stride
						 : marks[i % per_decade] * pow(10, decade);

		if (value > 0 && isfinite(value))
			tics = add_tic(canvas, tics, arena_format(canvas->arena, "%.7g", value), log10(value));
	}
	set_tics(canvas, axis, tics);
}

static void set_level_tics(struct canvas *canvas, const char *axis, const struct variable *variable)
{
	const size_t count = variable_value_count(variable),
		     stride = size_max((count + MOST_LEVEL_TICS - 1) / MOST_LEVEL_TICS, 1);
	const char *tics = "";
	char text[NUMBER_TEXT_SIZE];
	size_t longest = 0;

	for (size_t i = 0; i < count; i += stride) {
		const char *label =
			variable_format(variable, variable_at(variable, ((double)i + 0.5) / (double)count), text);

		tics = add_tic(canvas, tics, label, (double)i);
		longest = size_max(longest, size_min(strlen(label), LONGEST_LEVEL));
	}
	set_tics(canvas, axis, tics);
	make_room_for_tic(canvas, axis, longest);
	if (*axis == 'x' && (longest + 1) * (count / stride) > LETTERS_ACROSS && canvas->medium != MEDIUM_TEXT)
		buffer_add_text(canvas->script, "set xtics rotate by 45 right\n");
}

void scale_set(struct canvas *canvas, const char *axis, const struct variable *variable)
{
	const struct range places = { scale_at(variable, 0), scale_at(variable, 1) };

	if (variable->type == TYPE_LOG && !is_listed(variable)) {
		scale_set_log(canvas, axis, variable->name, range_padded(places, 0));
		return;
	}
	scale_set_plain(canvas, axis, variable->name, range_padded(places, 0));
	if (is_listed(variable))
		set_level_tics(canvas, axis, variable);
	else if (variable->type == TYPE_INT && variable_value_count(variable) < MOST_TICS)
		buffer_format(canvas->script, "set %stics 1\n", axis);
}
