/*
 * Turns a file's decimal commas into points. Whether 1,234 or 1.234 is a decimal depends on the other numbers of its
 * column, or else of the file; one that stays in doubt is handed on as 1,234, which nothing takes for a number.
 */
#pragma once

#include "base/arena.h"
#include "csv/record.h"

struct decimals;

/* Looks at the rows that have arrived. Returns NULL for a file whose commas are to be left alone. */
MUST_USE struct decimals *decimals_create(struct arena *arena, const struct input *input, char separator,
					  size_t columns);

/* The record must have that many columns. */
void decimals_mend(struct decimals *decimals, struct record *record);
