#include "space/entry.h"

#include "base/sort.h"
#include "cli/spelling.h"
#include "space/assemble.h"

#include <ctype.h>
#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const double LARGEST_INT = 1e15; /* so that a double holds every whole number of a range, and their count */

const char *entry_text(const struct entry *entry, enum field field)
{
	return entry->columns[field] == NOT_FOUND ? "" : entry->row.cells[entry->columns[field]];
}

static bool is_given(const struct entry *entry, enum field field)
{
	return !cell_is_missing(entry_text(entry, field));
}

void entry_error(const struct entry *entry, enum field field, struct error *error, const char *format, ...)
{
	char cause[sizeof(error->message)];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(cause, sizeof(cause), format, arguments);
	va_end(arguments);
	error_set(error, "%s, line %zu, column %s: %s", entry->row.source, entry->row.line, field_words[field], cause);
}

static bool read_word(const struct entry *entry, enum field field, const char *const *words, size_t count,
		      size_t *index, struct error *error)
{
	struct spelling spelling = { .typed = entry_text(entry, field) };
	struct buffer list = { 0 };

	for (*index = 0; *index < count; ++*index)
		if (name_equal(spelling.typed, words[*index]))
			return true;
	for (size_t i = 0; i < count; i++) {
		spelling_offer(&spelling, "", words[i]);
		buffer_add_text(&list, i == 0 ? "" : i + 1 < count ? ", " : " or ");
		buffer_add_text(&list, words[i]);
	}
	entry_error(entry, field, error, "the %s must be %s, not '%.80s'%s", field_words[field], list.bytes,
		    spelling.typed, spelling.hint);
	buffer_release(&list);
	return false;
}

bool entry_role(const struct entry *entry, size_t *role, struct error *error)
{
	*role = ROLE_CONSTRAINT;
	if (!is_given(entry, FIELD_ROLE) && strpbrk(entry_text(entry, FIELD_NAME), "<>="))
		return true;
	return read_word(entry, FIELD_ROLE, role_words, ROLE_COUNT, role, error);
}

static bool read_type(const struct entry *entry, struct variable *variable, struct error *error)
{
	size_t type = is_given(entry, FIELD_LEVELS) ? TYPE_CHOICE : TYPE_REAL;

	if (is_given(entry, FIELD_TYPE) && !read_word(entry, FIELD_TYPE, type_words, TYPE_COUNT, &type, error))
		return false;
	variable->type = (enum type)type;
	if (variable->role >= ROLE_COST && (type == TYPE_BOOL || type == TYPE_CHOICE))
		return FAIL_ENTRY(entry, FIELD_TYPE, error, "a %s is a number; make it real",
				  role_words[variable->role]);
	return true;
}

/* Copies the text up to the next bar, without the spaces around it, and returns what follows. \| is a bar in a level.
 */
static const char *cut_level(const char *text, char *level)
{
	size_t length = 0;

	while (isspace((unsigned char)*text))
		text++;
	for (; *text && *text != '|'; text++) {
		text += text[0] == '\\' && text[1] == '|';
		level[length++] = *text;
	}
	while (length && isspace((unsigned char)level[length - 1]))
		length--;
	level[length] = '\0';
	return text + (*text == '|');
}

static bool read_levels(struct arena *arena, const struct entry *entry, struct variable *choice, struct error *error)
{
	const char *rest = is_given(entry, FIELD_LEVELS) ? entry_text(entry, FIELD_LEVELS) : "";
	char *level = arena_text(arena, rest);

	if (!strchr(rest, '|') && strpbrk(rest, ",;"))
		return FAIL_ENTRY(entry, FIELD_LEVELS, error, "separate the levels with bars, as in walk|trot");
	while (*rest) {
		rest = cut_level(rest, level);

		const size_t same = variable_find_level(choice, level);

		if (!*level)
			return FAIL_ENTRY(entry, FIELD_LEVELS, error, "a level is blank; give it a name, such as none");
		if (same < choice->level_count && strcmp(choice->levels[same], level) == 0)
			return FAIL_ENTRY(entry, FIELD_LEVELS, error, "the level '%.80s' is listed twice", level);
		if (!variable_add_level(arena, choice, level))
			return FAIL_ENTRY(entry, FIELD_LEVELS, error, "more than %d levels, which is the limit",
					  SPACE_MAX_LEVELS);
	}
	return true;
}

static bool check_number(const struct entry *entry, enum field field, const struct variable *variable, double value,
			 struct error *error)
{
	if (variable->type == TYPE_LOG && value <= 0)
		return FAIL_ENTRY(entry, field, error, "a log scale cannot hold %g; keep it above 0, or use real",
				  value);
	if (variable->type == TYPE_INT && (value > floor(value) || fabs(value) > LARGEST_INT))
		return FAIL_ENTRY(entry, field, error, "an int is a whole number up to %g, unlike %.15g; use real",
				  LARGEST_INT, value);
	return true;
}

static bool read_bound(const struct entry *entry, enum field field, const struct variable *variable, double *bound,
		       struct error *error)
{
	*bound = NAN;
	return entry->columns[field] == NOT_FOUND || (row_number(&entry->row, entry->columns[field], bound, error) &&
						      check_number(entry, field, variable, *bound, error));
}

static bool read_settings(struct arena *arena, const struct entry *entry, const struct variable *listed,
			  struct variable *variable, struct error *error)
{
	double *settings = arena_doubles(arena, listed->level_count);

	if (variable->role > ROLE_ACTION)
		return FAIL_ENTRY(entry, FIELD_LEVELS, error,
				  "a measured number has no levels; clear them, or use choice");
	for (size_t i = 0; i < listed->level_count; i++) {
		const char *level = listed->levels[i];

		if (!cell_number(level, &settings[i]))
			return FAIL_ENTRY(
				entry, FIELD_LEVELS, error,
				"'%.80s' is not a number with a decimal point; for words, use the type choice", level);
		if (settings[i] < variable->min || settings[i] > variable->max)
			return FAIL_ENTRY(entry, FIELD_LEVELS, error, "%.80s lies outside min and max", level);
		if (!check_number(entry, FIELD_LEVELS, variable, settings[i], error))
			return false;
	}
	sort_numbers(settings, listed->level_count);
	variable->settings = settings;
	for (size_t i = 0; i < listed->level_count; i++)
		if (i == 0 || settings[i] != settings[i - 1])
			settings[variable->setting_count++] = settings[i];
	variable->min = settings[0];
	variable->max = settings[variable->setting_count - 1];
	return true;
}

static bool read_number(struct arena *arena, const struct entry *entry, const struct variable *listed,
			struct variable *variable, struct error *error)
{
	if (!read_bound(entry, FIELD_MIN, variable, &variable->min, error) ||
	    !read_bound(entry, FIELD_MAX, variable, &variable->max, error))
		return false;
	if (variable->min > variable->max)
		return FAIL_ENTRY(entry, FIELD_MIN, error, "min (%.15g) is above max (%.15g); swap them", variable->min,
				  variable->max);
	if (listed->level_count)
		return read_settings(arena, entry, listed, variable, error);
	if (variable->role <= ROLE_ACTION && (isnan(variable->min) || isnan(variable->max)))
		return FAIL_ENTRY(entry, isnan(variable->min) ? FIELD_MIN : FIELD_MAX, error,
				  "'%.80s' needs a finite min and max, or levels", variable->name);
	return true;
}

static bool read_choice(const struct entry *entry, const struct variable *listed, struct variable *variable,
			struct error *error)
{
	if (is_given(entry, FIELD_MIN) || is_given(entry, FIELD_MAX))
		return FAIL_ENTRY(entry, is_given(entry, FIELD_MIN) ? FIELD_MIN : FIELD_MAX, error,
				  "a choice has no min or max; list its levels in the column levels, as in walk|trot");
	if (variable->role <= ROLE_ACTION && !listed->level_count)
		return FAIL_ENTRY(entry, FIELD_LEVELS, error, "the choice '%.80s' needs levels, as in walk|trot",
				  variable->name);
	variable->levels = listed->levels;
	variable->level_count = listed->level_count;
	variable->min = listed->min;
	variable->max = listed->max;
	return true;
}

static bool read_bool(struct arena *arena, const struct entry *entry, const struct variable *listed,
		      struct variable *variable, struct error *error)
{
	double truth = 0;

	for (size_t i = 0; i < listed->level_count; i++)
		if (!cell_bool(listed->levels[i], &truth))
			return FAIL_ENTRY(entry, FIELD_LEVELS, error,
					  "a bool is 1 or 0; for the level '%.80s', use the type choice",
					  listed->levels[i]);
	for (enum field field = FIELD_MIN; field <= FIELD_MAX; field++)
		if (is_given(entry, field) &&
		    (!cell_bool(entry_text(entry, field), &truth) || truth != (field == FIELD_MAX)))
			return FAIL_ENTRY(entry, field, error, "a bool is 1 or 0; leave min and max blank");
	variable_make_bool(arena, variable);
	return true;
}

bool entry_variable(struct arena *arena, const struct entry *entry, enum role role, struct variable *variable,
		    struct error *error)
{
	struct variable listed = { .type = TYPE_CHOICE, .min = NAN, .max = NAN };

	*variable = (struct variable){ .name = arena_text(arena, entry_text(entry, FIELD_NAME)), .role = role };
	if (!*variable->name)
		return FAIL_ENTRY(entry, FIELD_NAME, error, "the name is blank; give the name of a column");
	if (!read_type(entry, variable, error) || !read_levels(arena, entry, &listed, error))
		return false;
	if (variable->type == TYPE_CHOICE)
		return read_choice(entry, &listed, variable, error);
	if (variable->type == TYPE_BOOL)
		return read_bool(arena, entry, &listed, variable, error);
	return read_number(arena, entry, &listed, variable, error);
}
