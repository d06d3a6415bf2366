/* The ways that people write numbers: decimal commas, grouped thousands, typographic minus signs. */
#pragma once

#include "base/common.h"

enum spelling {
	SPELLING_TEXT,	       /* not a number */
	SPELLING_WHOLE,	       /* 12 or 1e3 */
	SPELLING_POINT,	       /* 1.5 or 1,234.5 */
	SPELLING_COMMA,	       /* 1,5 or 1.234,5 */
	SPELLING_EITHER_POINT, /* 1.234, which is 1234 to those who write decimal commas */
	SPELLING_EITHER_COMMA  /* 1,234 */
};

enum {
	SPELLING_SIZE = 128
};

/* Unless it is text, `plain` gets the number as number_parse takes it, with a doubtful mark as the decimal point. */
enum spelling spelling_of(const char *cell, char plain[SPELLING_SIZE]);

bool spelling_is_number(const char *cell);
