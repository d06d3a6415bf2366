/* The ways that people write numbers: decimal commas, grouped thousands, typographic minus signs. */
#pragma once

#include "base/common.h"

enum numeral {
	NUMERAL_TEXT,	      /* not a number */
	NUMERAL_WHOLE,	      /* 12 or 1e3 */
	NUMERAL_POINT,	      /* 1.5 or 1,234.5 */
	NUMERAL_COMMA,	      /* 1,5 or 1.234,5 */
	NUMERAL_EITHER_POINT, /* 1.234, which is 1234 to those who write decimal commas */
	NUMERAL_EITHER_COMMA  /* 1,234 */
};

enum {
	NUMERAL_SIZE = 128
};

/* Unless it is text, `plain` gets the number as number_parse takes it, with a doubtful mark as the decimal point. */
enum numeral numeral_kind(const char *cell, char plain[NUMERAL_SIZE]);

bool is_numeral(const char *cell);
