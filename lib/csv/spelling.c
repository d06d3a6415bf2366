#include "csv/spelling.h"

#include "csv/name.h"
#include "csv/number.h"

#include <string.h>

static const char digits[] = "0123456789";
static const char minus_sign[] = "\xe2\x88\x92";

/* Copies the cell with an ASCII minus, and with one space for each run of any kind that is not at an end. */
static bool simplify(const char *cell, char plain[SPELLING_SIZE])
{
	size_t length = 0;

	cell = name_skip_spaces(cell);
	if (!strncmp(cell, minus_sign, strlen(minus_sign))) {
		plain[length++] = '-';
		cell += strlen(minus_sign);
	}
	while (*cell && length < SPELLING_SIZE - 1) {
		const char *next = *cell > ' ' ? cell : name_skip_spaces(cell);

		if (next == cell)
			plain[length++] = *next++;
		else if (*next)
			plain[length++] = ' ';
		cell = next;
	}
	plain[length] = '\0';
	return !*cell;
}

/* Whether the text goes on with a mark and exactly three digits. */
static bool starts_group(const char *text)
{
	return *text && strchr(",. '", *text) && strspn(text + 1, digits) == 3;
}

static enum spelling spelling_of_mark(char mark)
{
	if (mark == '.')
		return SPELLING_POINT;
	return mark == ',' ? SPELLING_COMMA : SPELLING_WHOLE;
}

/* Takes out the marks between thousands, and leaves *end after the whole part. */
static enum spelling ungroup(char **end)
{
	const char mark = **end;

	if (!(*end)[4] && spelling_of_mark(mark) != SPELLING_WHOLE)
		return mark == '.' ? SPELLING_EITHER_POINT : SPELLING_EITHER_COMMA;
	if ((*end)[4] == 'e' || (*end)[4] == 'E')
		return spelling_of_mark(mark);
	for (; **end == mark && starts_group(*end); *end += 3)
		memmove(*end, *end + 1, strlen(*end));
	/* 192.168.100.200 is more likely an address than a number. */
	return **end == mark || (mark == '.' && **end != ',') ? SPELLING_TEXT : spelling_of_mark(**end);
}

enum spelling spelling_of(const char *cell, char plain[SPELLING_SIZE])
{
	double value;

	if (!simplify(cell, plain))
		return SPELLING_TEXT;

	char *const first = plain + (plain[0] == '-' || plain[0] == '+');
	const size_t leading = strspn(first, digits);
	char *end = first + leading;
	const bool may_group = leading >= 1 && leading <= 3 && *first != '0' && starts_group(end);
	const enum spelling spelling = may_group ? ungroup(&end) : spelling_of_mark(*end);

	if (*end == ',' && leading && strspn(end + 1, digits))
		*end = '.';
	return number_parse(plain, &value) ? spelling : SPELLING_TEXT;
}

bool spelling_is_number(const char *cell)
{
	char plain[SPELLING_SIZE];

	return spelling_of(cell, plain) != SPELLING_TEXT;
}
