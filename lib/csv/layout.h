/* Finds a table's separator, and its header below any title rows, from the first lines. */
#pragma once

#include "csv/input.h"

struct layout {
	char separator;
	size_t titles; /* the records before the header */
};

/* Uses up no lines. It waits for the first, and for only a moment for any more. */
MUST_USE bool layout_find(struct input *input, struct layout *layout, struct error *error);
