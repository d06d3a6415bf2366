/* The runs that hone compare has made, read from their curve.csv, and the tables that sum them up. */
#pragma once

#include "csv/writer.h"
#include "score/curves.h"

struct race;

/* Each path is .../METHOD/SEED/curve.csv. Borrows the names of the methods that the others are set against. */
MUST_USE struct race *race_read(struct arena *arena, const char *const *paths, size_t count,
				const char *const *baselines, size_t baseline_count, struct error *error);

void race_write_curves(const struct race *race, struct writer *writer);

/* Also says it in `words`, a line for each row. */
void race_write_savings(const struct race *race, struct writer *writer, struct buffer *words);
