/* Cells on their way through a spreadsheet and back. */
#pragma once

#include "base/arena.h"
#include "base/buffer.h"
#include "csv/table.h"

/* The cell, after an apostrophe if a spreadsheet would take it for a formula or a date. */
const char *retyped_guard(struct arena *arena, const char *cell);

/* Saves CSV. If it is not all ASCII it gets a byte order mark, without which Excel would not read it as UTF-8. */
MUST_USE bool retyped_save(const char *path, const struct buffer *text, struct error *error);

/* A table without those apostrophes. The caller frees it. */
MUST_USE struct table *retyped_read(struct arena *arena, const char *path, struct error *error);

/* Whether `typed` is the original in another case or spelling, or rounded to the digits that it shows. */
bool retyped_same(const char *typed, const char *original);
