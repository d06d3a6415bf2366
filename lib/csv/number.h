/* Numbers as text, the same in every locale. */
#pragma once

#include "base/common.h"

enum {
	NUMBER_TEXT_SIZE = 32
};

/* The whole text as one finite number with a decimal point. */
MUST_USE bool number_parse(const char *text, double *value);

/* The shortest text that reads back exactly; empty if the value is not finite. Returns its length. */
size_t number_format(double value, char text[NUMBER_TEXT_SIZE]);
