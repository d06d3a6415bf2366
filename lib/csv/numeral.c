#include "csv/numeral.h"

#include "csv/name.h"
#include "csv/number.h"

#include <string.h>

static const char digits[] = "0123456789";
static const char minus_sign[] = "\xe2\x88\x92";

/* Copies the cell with an ASCII minus, and with one space for each run of any kind that is not at an end. */
static bool simplify(const char *cell, char plain[NUMERAL_SIZE])
{
	size_t length = 0;

	cell = name_skip_spaces(cell);
	if (!strncmp(cell, minus_sign, strlen(minus_sign))) {
		plain[length++] = '-';
		cell += strlen(minus_sign);
	}
	while (*cell && length < NUMERAL_SIZE - 1) {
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

static enum numeral kind_of_mark(char mark)
{
	if (mark == '.')
		return NUMERAL_POINT;
	return mark == ',' ? NUMERAL_COMMA : NUMERAL_WHOLE;
}

/* Takes out the marks between thousands, and leaves *end after the whole part. */
static enum numeral ungroup(char **end)
{
	const char mark = **end;

	if (!(*end)[4] && kind_of_mark(mark) != NUMERAL_WHOLE)
		return mark == '.' ? NUMERAL_EITHER_POINT : NUMERAL_EITHER_COMMA;
	if ((*end)[4] == 'e' || (*end)[4] == 'E')
		return kind_of_mark(mark);
	for (; **end == mark && starts_group(*end); *end += 3)
		memmove(*end, *end + 1, strlen(*end));
	/* 192.168.100.200 is more likely an address than a number. */
	return **end == mark || (mark == '.' && **end != ',') ? NUMERAL_TEXT : kind_of_mark(**end);
}

enum numeral numeral_kind(const char *cell, char plain[NUMERAL_SIZE])
{
	double value;

	if (!simplify(cell, plain))
		return NUMERAL_TEXT;

	char *const first = plain + (plain[0] == '-' || plain[0] == '+');
	const size_t leading = strspn(first, digits);
	char *end = first + leading;
	const bool may_group = leading >= 1 && leading <= 3 && *first != '0' && starts_group(end);
	const enum numeral kind = may_group ? ungroup(&end) : kind_of_mark(*end);

	if (*end == ',' && leading && strspn(end + 1, digits))
		*end = '.';
	return number_parse(plain, &value) ? kind : NUMERAL_TEXT;
}

bool is_numeral(const char *cell)
{
	char plain[NUMERAL_SIZE];

	return numeral_kind(cell, plain) != NUMERAL_TEXT;
}
