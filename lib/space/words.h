/* The words of a space file, for its reader and its writer. */
#pragma once

#include "space/space.h"

enum field {
	FIELD_NAME,
	FIELD_ROLE,
	FIELD_TYPE,
	FIELD_MIN,
	FIELD_MAX,
	FIELD_LEVELS,
	FIELD_COUNT
};

enum {
	ROLE_CONSTRAINT = ROLE_WEIGHT + 1, /* a role of rows, but of no variable */
	ROLE_COUNT,
	TYPE_COUNT = TYPE_CHOICE + 1,
};

extern const char *const field_words[FIELD_COUNT], *const role_words[ROLE_COUNT], *const type_words[TYPE_COUNT];
