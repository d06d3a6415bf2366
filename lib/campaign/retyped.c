#include "campaign/retyped.h"

#include "campaign/files.h"
#include "csv/number.h"

#include <ctype.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char DIGITS[] = "0123456789";

/* Spreadsheets keep 15 digits. */
static const double DOUBLE_SLACK = 1e-14;

/* Such as the genes MARCH1 and Oct-4. */
static bool is_like_month(const char *text)
{
	static const char *const months[] = { "jan", "feb", "mar", "apr", "may", "jun",
					      "jul", "aug", "sep", "oct", "nov", "dec" };
	const char *day = text;

	while (isalpha((unsigned char)*day))
		day++;
	day += strspn(day, "-/ ");
	for (size_t i = 0; i < COUNT_OF(months); i++)
		if (strncasecmp(text, months[i], strlen(months[i])) == 0)
			return *day && day[strspn(day, DIGITS)] == '\0';
	return false;
}

static bool needs_guard(const char *cell)
{
	const char *text = name_skip_spaces(cell);
	const bool like_date = strspn(text, DIGITS) && text[strspn(text, "0123456789-/:")] == '\0';
	double number = 0;

	return *text && !number_parse(text, &number) && (strchr("=+-@'", *text) || like_date || is_like_month(text));
}

const char *retyped_guard(struct arena *arena, const char *cell)
{
	return needs_guard(cell) ? arena_format(arena, "'%s", cell) : cell;
}

bool retyped_save(const char *path, const struct buffer *text, struct error *error)
{
	struct buffer marked = { 0 };
	size_t plain = 0;

	while (plain < text->length && isascii(text->bytes[plain]))
		plain++;
	buffer_add_text(&marked, plain < text->length ? "\xef\xbb\xbf" : "");
	buffer_add(&marked, text->bytes, text->length);

	const bool ok = save_text(path, &marked, error);

	buffer_release(&marked);
	return ok;
}

/* Some spreadsheets save the apostrophe and others drop it. */
static const char *const *unguard(const char *const *cells, size_t count, const char **plain)
{
	for (size_t i = 0; i < count; i++)
		plain[i] = cells[i] + (cells[i][0] == '\'' && needs_guard(cells[i] + 1));
	return plain;
}

struct table *retyped_read(struct arena *arena, const char *path, struct error *error)
{
	struct table *saved = table_read(path, error);

	if (!saved)
		return NULL;

	struct header header = *table_header(saved);
	const char **plain = ARENA_NEW(arena, const char *, header.count);

	header.names = unguard(header.names, header.count, plain);

	struct table *table = table_create(&header);

	for (size_t i = 0; i < table_rows(saved); i++) {
		struct row row = table_row(saved, i);

		row.source = path;
		row.cells = unguard(row.cells, header.count, plain);
		table_add(table, &row);
	}
	table_free(saved);
	return table;
}

/* What the last digit of a number is worth. */
static double last_place(const char *number)
{
	const char *point = strpbrk(number, ".,"), *exponent = strpbrk(number, "eE");
	const double decimals = point ? (double)strspn(point + 1, DIGITS) : 0;

	return pow(10, (exponent ? (double)strtol(exponent + 1, NULL, 10) : 0) - decimals);
}

bool retyped_same(const char *typed, const char *original)
{
	double now = 0, before = 0;

	if (name_equal(typed, original))
		return true;
	if (cell_number(typed, &now) && cell_number(original, &before))
		return fabs(now - before) <= last_place(typed) / 2 + DOUBLE_SLACK * fabs(before);
	return cell_bool(typed, &now) && cell_bool(original, &before) && now == before;
}
