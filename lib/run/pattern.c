#include "run/pattern.h"

#include <ctype.h>
#include <inttypes.h>
#include <limits.h>
#include <stdio.h>

enum {
	LONGEST_NAME = 255
};

enum filling {
	FILL_NOTHING,
	FILL_CELL,
	FILL_SEED,
	FILL_ID
};

/* Some text and the blank that follows it. */
struct pattern {
	const char *text;
	size_t length;
	enum filling filling;
	size_t column;
	struct pattern *next;
};

static bool is_word(const char *name)
{
	size_t length = 0;

	while (isalnum((unsigned char)name[length]) || name[length] == '_' || (unsigned char)name[length] > SCHAR_MAX)
		length++;
	return length && !name[length] && !isdigit((unsigned char)name[0]);
}

/* Copies what stands between the brace at `at` and its partner, unless that cannot be a name. */
static bool read_name(const char *text, size_t length, size_t at, char name[LONGEST_NAME + 1])
{
	if (text[at] != '{' || (at && text[at - 1] == '$'))
		return false;

	const char *start = text + at + 1, *end = memchr(start, '}', size_min(length - at - 1, LONGEST_NAME));

	if (!end || end == start || isspace((unsigned char)*start) || isspace((unsigned char)end[-1]))
		return false;
	memcpy(name, start, (size_t)(end - start));
	name[end - start] = '\0';
	return strlen(name) == (size_t)(end - start);
}

static enum filling filling_for(const char *name, const struct header *header, size_t *column)
{
	if (name_equal(name, "trial_id"))
		return FILL_ID;
	*column = header ? header_find(header, name) : NOT_FOUND;
	if (*column != NOT_FOUND)
		return FILL_CELL;
	return name_equal(name, "seed") ? FILL_SEED : FILL_NOTHING;
}

static void refuse(const char *name, const struct header *header, struct error *error)
{
	struct error absence;
	size_t column;

	if (!header_require(header, name, &column, &absence))
		error_set(error, "{%s} names no column (for plain braces, write { %s }): %s", name, name,
			  absence.message);
}

struct pattern *pattern_parse(struct arena *arena, const char *text, size_t length, const char *source,
			      const struct header *header, struct error *error)
{
	struct pattern *first = ARENA_NEW(arena, struct pattern, 1), *piece = first;
	char name[LONGEST_NAME + 1];
	size_t line = 1;

	piece->text = text;
	for (size_t at = 0; at < length; at++) {
		const bool braced = read_name(text, length, at, name);

		line += text[at] == '\n';
		piece->filling = braced ? filling_for(name, header, &piece->column) : FILL_NOTHING;
		if (piece->filling != FILL_NOTHING) {
			at += strlen(name) + 1;
			piece = piece->next = ARENA_NEW(arena, struct pattern, 1);
			piece->text = text + at + 1;
		} else if (braced && header && is_word(name)) {
			refuse(name, header, error);
			if (source)
				error_prefix(error, "%s, line %zu", source, line);
			return NULL;
		} else {
			piece->length++;
		}
	}
	return first;
}

void pattern_fill(const struct pattern *pattern, const struct trial *trial, const char *const *cells,
		  struct buffer *filled)
{
	for (const struct pattern *piece = pattern; piece; piece = piece->next) {
		char text[TRIAL_ID_SIZE] = "";

		if (piece->filling == FILL_ID)
			trial_id_text(trial, text);
		else if (piece->filling == FILL_SEED)
			snprintf(text, sizeof(text), "%" PRIu32, trial_seed(trial));
		buffer_add(filled, piece->text, piece->length);
		buffer_add_text(filled, piece->filling == FILL_CELL ? cells[piece->column] : text);
	}
}

size_t pattern_find_cell(const struct pattern *pattern, const char *const *cells, const char *bytes)
{
	for (const struct pattern *piece = pattern; piece; piece = piece->next)
		if (piece->filling == FILL_CELL && strpbrk(cells[piece->column], bytes))
			return piece->column;
	return NOT_FOUND;
}

bool pattern_names(const char *text, const char *column)
{
	const size_t length = strlen(text);
	char name[LONGEST_NAME + 1];

	for (size_t at = 0; at < length; at++)
		if (read_name(text, length, at, name) && name_equal(name, column))
			return true;
	return false;
}
