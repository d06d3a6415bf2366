/* Names and labels, as people retype them. */
#pragma once

#include "base/common.h"

/* Whether two names or labels are the same but for letter case, stray spaces and the decimal mark. */
bool name_equal(const char *a, const char *b);
bool name_is_one_of(const char *name, const char *const *words, size_t count);

/* The same for names that are equal. */
uint64_t name_hash(const char *name);

/* Past any spaces, the no-break and invisible ones too. */
const char *name_skip_spaces(const char *text);
