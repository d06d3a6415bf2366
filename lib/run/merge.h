/* The union of tables: columns matched by name, and each trial once. */
#pragma once

#include "csv/writer.h"

struct merge_settings {
	const char *const *paths; /* none: stdin */
	size_t path_count;
	const char *const *assignments; /* NAME=VALUE, for every incoming row */
	size_t assignment_count;
	double keep; /* the share of the first table's rows to keep, drawn at random; not for merge_into */
	uint64_t seed;
};

MUST_USE bool merge_stream(const struct merge_settings *settings, struct writer *writer, struct error *error);

/*
 * Adds to a file, which need not exist, and fills in the blanks of trials that it has. Rows from a slow pipe are saved
 * as they come, and the file is locked only while that is done. On failure, the rows that are not saved and could not
 * be read again go to `rescue`.
 */
MUST_USE bool merge_into(const struct merge_settings *settings, const char *path, struct writer *rescue,
			 struct error *error);

/* Whether any table comes from a pipe or the like, and so can be read only once. */
bool merge_reads_pipe(const struct merge_settings *settings);
