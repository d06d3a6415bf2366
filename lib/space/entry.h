/* One row of a space file. */
#pragma once

#include "space/words.h"

struct entry {
	struct row row;
	const size_t *columns; /* by field; NOT_FOUND where the file leaves one out */
};

/* Blank where the column is left out. */
const char *entry_text(const struct entry *entry, enum field field);

PRINTF_LIKE(4)
void entry_error(const struct entry *entry, enum field field, struct error *error, const char *format, ...);
#define FAIL_ENTRY(...) (entry_error(__VA_ARGS__), false)

/* An enum role, or ROLE_CONSTRAINT. */
MUST_USE bool entry_role(const struct entry *entry, size_t *role, struct error *error);

MUST_USE bool entry_variable(struct arena *arena, const struct entry *entry, enum role role, struct variable *variable,
			     struct error *error);
