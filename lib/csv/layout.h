/* Finds a table's separator, and its header below any title rows, from the first lines. */
#pragma once

#include "csv/input.h"

struct layout {
	char separator;
	size_t titles;	       /* the records before the header */
	bool lacks_index_name; /* the header is one short, at its start */
};

/* Uses up no lines. It waits for the first, and for only a moment for any more. */
MUST_USE bool layout_find(struct input *input, struct layout *layout, struct error *error);
