/* Where a space's variables stand in a table, and their values in a row. */
#pragma once

#include "space/space.h"

struct binding;

/* Which columns the table must have. The others are read if they are there. */
enum binding_need {
	NEED_NOTHING,
	NEED_SITUATION, /* the inputs, but not the actions */
	NEED_POINT,	/* inputs and actions */
	NEED_TRIAL	/* those and the outputs */
};

/* Borrows the space and the header. */
MUST_USE struct binding *binding_create(struct arena *arena, const struct space *space, const struct header *header,
					enum binding_need need, struct error *error);

/* A variable's column, or NOT_FOUND. */
size_t binding_column(const struct binding *binding, size_t variable);

/*
 * Reads the first `count` variables; those that are absent or missing become NAN. Text that does not fit the type is
 * an error, and so is an unknown level of an input. An unknown level of an output reads as its level_count.
 * Threads may share a binding.
 */
MUST_USE bool binding_read(const struct binding *binding, const struct row *row, size_t count, double *values,
			   struct error *error);

/* The same for one variable. */
MUST_USE bool binding_read_one(const struct binding *binding, const struct row *row, size_t variable, double *value,
			       struct error *error);

/* Whether trial_status, in that cell or in the row, says that the trial failed or timed out. */
bool status_is_failure(const char *status);
bool binding_failed(const struct binding *binding, const struct row *row);

/* A hash of the row's trial_id, or 0 if it has none. */
uint64_t binding_id(const struct binding *binding, const struct row *row);
