/* A list of texts in one allocation, which is reused when the list is cleared. Start from { 0 }. */
#pragma once

#include "base/buffer.h"

#include <string.h>

struct fields {
	struct buffer text; /* each field and its NUL */
	size_t count;
};

void fields_add_text(struct fields *fields, const char *text);
void fields_copy(struct fields *to, const struct fields *from);
void fields_clear(struct fields *fields);
void fields_release(struct fields *fields);

/* Points `texts` at each field, until the list next changes. */
void fields_list(const struct fields *fields, const char **texts);

/* The first field is at text.bytes. */
static inline const char *field_after(const char *field)
{
	return field + strlen(field) + 1;
}

/* A list may hold pairs: a name, then its value. Names match as columns do. */
void pairs_add(struct fields *pairs, const char *name, const char *value);
void pairs_set(struct fields *pairs, const char *name, const char *value);
const char *pairs_find(const struct fields *pairs, const char *name); /* NULL if it is not there */

#define FOR_EACH_PAIR(name, pairs)                                                                                     \
	for (const char *(name) = (pairs)->text.bytes; (name) && (name) != (pairs)->text.bytes + (pairs)->text.length; \
	     (name) = field_after(field_after(name)))
