/* One update of the file that a merge adds to. */
#pragma once

#include "csv/spool.h"

/* All the rows that have come. */
struct arrivals {
	const struct header *header;
	struct spool *spool;
	size_t files;
};

/* Replaces the file, under a lock, with the union of its rows and the arrivals. Doing it again adds nothing. */
MUST_USE bool merge_rewrite(const char *path, const struct arrivals *arrivals, struct error *error);
