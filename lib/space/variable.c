/* One variable's values: as text, and as positions in its range. */
#include "space/space.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

static const double LARGEST_EXACT_WHOLE = 0x1p53;

size_t variable_find_level(const struct variable *variable, const char *text)
{
	double wanted = 0, number = 0;

	for (size_t i = 0; i < variable->level_count; i++)
		if (strcmp(variable->levels[i], text) == 0)
			return i;

	const bool is_number = cell_number(text, &wanted);

	for (size_t i = 0; i < variable->level_count; i++)
		if (is_number ? cell_number(variable->levels[i], &number) && number == wanted
			      : name_equal(variable->levels[i], text))
			return i;
	return NOT_FOUND;
}

bool variable_add_level(struct arena *arena, struct variable *variable, const char *text)
{
	const size_t count = variable->level_count;

	if (count == SPACE_MAX_LEVELS)
		return false;

	const char **levels = ARENA_NEW(arena, const char *, count + 1);

	for (size_t i = 0; i < count; i++)
		levels[i] = variable->levels[i];
	levels[count] = arena_text(arena, text);
	variable->levels = levels;
	variable->level_count = count + 1;
	variable->min = 0;
	variable->max = (double)count;
	return true;
}

size_t variable_value_count(const struct variable *variable)
{
	if (variable->setting_count)
		return variable->setting_count;
	if (variable->type == TYPE_REAL || variable->type == TYPE_LOG)
		return variable->min == variable->max;
	return (size_t)(variable->max - variable->min) + 1;
}

const char *variable_format(const struct variable *variable, double value, char text[NUMBER_TEXT_SIZE])
{
	if (variable->type == TYPE_CHOICE)
		return value >= 0 && value < (double)variable->level_count ? variable->levels[(size_t)value] : "";
	/* The shortest text for a million is 1e+06, which a program that wants a whole number misreads. */
	if (variable->type == TYPE_INT && value == floor(value) && fabs(value) <= LARGEST_EXACT_WHOLE)
		snprintf(text, NUMBER_TEXT_SIZE, "%" PRId64, (int64_t)value);
	else
		number_format(value, text);
	return text;
}

static double between(double low, double high, double position)
{
	return low * (1 - position) + high * position;
}

double variable_at(const struct variable *variable, double position)
{
	const size_t count = variable_value_count(variable);

	if (count) {
		const size_t index = position > 0 ? (size_t)clamp(position * (double)count, 0, (double)(count - 1)) : 0;

		return variable->setting_count ? variable->settings[index] : variable->min + (double)index;
	}
	if (position <= 0 || position >= 1)
		return position <= 0 ? variable->min : variable->max;

	const double value = variable->type == TYPE_LOG
				     ? pow(10, between(log10(variable->min), log10(variable->max), position))
				     : between(variable->min, variable->max, position);

	return clamp(value, variable->min, variable->max);
}

static size_t nearest_setting(const struct variable *variable, double value)
{
	size_t low = 0, high = variable->setting_count - 1;

	while (low < high) {
		const size_t middle = (low + high) / 2;

		if (value - variable->settings[middle] > variable->settings[middle + 1] - value)
			low = middle + 1;
		else
			high = middle;
	}
	return low;
}

double variable_position(const struct variable *variable, double value)
{
	const size_t count = variable_value_count(variable);

	if (variable->setting_count && !isnan(value))
		return ((double)nearest_setting(variable, value) + 0.5) / (double)count;
	if (count)
		return (clamp(value, variable->min, variable->max) - variable->min + 0.5) / (double)count;
	return variable_share(variable, value);
}

double variable_share(const struct variable *variable, double value)
{
	if (variable->min == variable->max)
		return isnan(value) ? value : 0.5;
	if (variable->type == TYPE_LOG)
		return (log(value) - log(variable->min)) / (log(variable->max) - log(variable->min));
	/* Halved, so that the widest range does not overflow. */
	return (value / 2 - variable->min / 2) / (variable->max / 2 - variable->min / 2);
}
