/* Which of some names a user meant to type. Start from { .typed = WORD } and offer each name. */
#pragma once

#include "base/common.h"

struct spelling {
	const char *typed;
	size_t edits;
	char hint[96]; /* "; did you mean NAME?", or empty while no name is near */
};

/* `prefix` goes before the name in the hint. */
void spelling_offer(struct spelling *spelling, const char *prefix, const char *name);
