#include "run/echo.h"

#include "run/pattern.h"
#include "space/own.h"

#include <math.h>
#include <stdlib.h>

static const double SINGLE_PRECISION = 1e-6, DECIMAL_BASE = 10;

static bool is_input(const struct run_settings *settings, const struct header *header, size_t column)
{
	const char *name = header->names[column];

	if (settings->space)
		return space_find(settings->space, name) < settings->space->input_count;
	for (size_t i = 0; i < settings->word_count; i++)
		if (pattern_names(settings->words[i], name))
			return true;
	/* Rows that have been tried before carry old results, which only a space could tell from inputs. */
	return column_origin(header, column) == COLUMN_USER &&
	       (column == 0 || header_find(header, "trial_status") == NOT_FOUND);
}

bool *echo_find_inputs(struct arena *arena, const struct run_settings *settings, const struct header *header)
{
	bool *inputs = ARENA_NEW(arena, bool, header->count);

	for (size_t i = 0; i < header->count; i++)
		inputs[i] = is_input(settings, header, i);
	return inputs;
}

static double last_digit_value(const char *number)
{
	const char *point = strchr(number, '.'), *exponent = strpbrk(number, "eE");
	const double decimals = point ? (double)strspn(point + 1, "0123456789") : 0;

	return pow(DECIMAL_BASE, (exponent ? strtod(exponent + 1, NULL) : 0) - decimals);
}

bool echo_agrees(const char *cell, const char *printed)
{
	double given, echoed;

	if (strcmp(cell, printed) == 0 || cell_is_missing(printed))
		return true;
	if (cell_number(cell, &given) && cell_number(printed, &echoed))
		return fabs(given - echoed) <= last_digit_value(printed) / 2 + SINGLE_PRECISION * fabs(given);
	if (cell_bool(cell, &given) && cell_bool(printed, &echoed))
		return given == echoed;
	return name_equal(cell, printed);
}
