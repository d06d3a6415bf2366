/* Reads rows in blocks, along with their points. */
#pragma once

#include "csv/table.h"
#include "pick/rule.h"

struct candidates {
	const struct space *space;
	struct reader *reader;
	const struct binding *binding;
	struct table *rows; /* the latest block */
	double *points;	    /* its points; one with a missing input is an error */
	size_t total;
};

/* Borrows the reader. Call candidates_close even if this fails. */
MUST_USE bool candidates_open(struct candidates *candidates, struct arena *arena, const struct space *space,
			      struct reader *reader, struct error *error);
MUST_USE enum read_status candidates_next(struct candidates *candidates, struct error *error);
void candidates_close(struct candidates *candidates);

/* All the points of a file, which the caller frees. No path leaves them as they are. */
MUST_USE bool candidates_read_all(const char *path, const struct space *space, struct point_list *points,
				  struct error *error);
