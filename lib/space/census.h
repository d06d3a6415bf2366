/* What a column holds, counted so as to tell its type. Start from { 0 }. */
#pragma once

#include "csv/table.h"

struct census {
	size_t rows;
	size_t numbers, truths, words; /* truths are words such as yes and false; the other cells are missing */
	size_t letters, trues;	       /* of the truths: those of one letter, and those that are true */
	size_t near_numbers;	       /* of the words: 1,234 or <5 */
	size_t binaries;	       /* of the numbers: 0 or 1 */
	size_t wholes;		       /* of the numbers */
	size_t steps;		       /* of the numbers: those that are one more than the row before */
	double min, max;
};

/* Adds the rows of one column, bar those in which `status_column`, if there is one, tells of a failed trial. */
void census_add(struct census *census, const struct table *table, size_t column, size_t status_column);

/* Whether most cells are numbers, or meant as such. */
bool census_is_numeric(const struct census *census);

/* Whether next to no cell of the column is the same as another, as with notes, names and times. */
bool column_is_all_different(const struct table *table, size_t column);
