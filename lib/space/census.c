#include "space/census.h"

#include "base/hash.h"
#include "base/map.h"
#include "space/binding.h"

#include <math.h>
#include <string.h>

static const double ALL_DIFFERENT_SHARE = 0.9; /* not 1: two trials may share a time stamp or a note */

static bool is_near_number(const char *cell)
{
	const char *digits = cell + strspn(cell, "<>=~+- ");

	return strpbrk(cell, "0123456789") && strpbrk(cell, ",%<>~") && !digits[strspn(digits, "0123456789.,% ")];
}

static void count_number(struct census *census, double value, double before)
{
	census->min = census->numbers ? fmin(census->min, value) : value;
	census->max = census->numbers ? fmax(census->max, value) : value;
	census->numbers++;
	census->binaries += value == 0 || value == 1;
	census->wholes += value == floor(value);
	census->steps += value == before + 1;
}

void census_add(struct census *census, const struct table *table, size_t column, size_t status_column)
{
	double before = NAN;

	for (size_t i = 0; i < table_rows(table); i++) {
		const struct row row = table_row(table, i);
		const char *cell = row.cells[column];
		double value = NAN;

		if (status_column != NOT_FOUND && status_is_failure(row.cells[status_column]))
			continue;
		census->rows++;
		if (cell_number(cell, &value)) {
			count_number(census, value, before);
			before = value;
		} else if (cell_bool(cell, &value)) {
			census->truths++;
			census->letters += !cell[1];
			census->trues += value == 1;
		} else if (!cell_is_missing(cell)) {
			census->words++;
			census->near_numbers += is_near_number(cell);
		}
	}
}

bool census_is_numeric(const struct census *census)
{
	return 2 * (census->numbers + census->near_numbers) >= census->numbers + census->truths + census->words;
}

bool column_is_all_different(const struct table *table, size_t column)
{
	struct map seen = { 0 };
	size_t filled = 0;

	for (size_t i = 0; i < table_rows(table); i++) {
		const char *cell = table_row(table, i).cells[column];

		if (!cell_is_missing(cell))
			map_add(&seen, hash_text(0, cell), filled++);
	}

	const bool different = !filled || (double)seen.count > ALL_DIFFERENT_SHARE * (double)filled;

	map_release(&seen);
	return different;
}
