/* The rows that come into a merge, with the assignments made. */
#pragma once

#include "base/arena.h"
#include "csv/reader.h"
#include "run/merge.h"

struct feed {
	struct reader *reader;
	struct header header; /* the reader's columns, and then any that only the assignments have */
	size_t files;
	const char **assigned; /* for each column, or NULL; itself NULL if there are no assignments */
	const char **cells;
};

/* The caller closes the reader, which is NULL after a failure. */
MUST_USE bool feed_open(struct feed *feed, struct arena *arena, const struct merge_settings *settings,
			struct error *error);
MUST_USE enum read_status feed_next(struct feed *feed, struct row *row, struct error *error);

/* Fails once this much of a table has been put by, so that an endless stream is not read for ever. */
MUST_USE bool feed_check_held(size_t rows, size_t bytes, struct error *error);

/* A number that changes when any of the tables does, or 0 if one is a pipe or the like, which can be read only once. */
uint64_t feed_version(const struct merge_settings *settings);
