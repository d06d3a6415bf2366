/* The columns that hone's tools add to a table, as against those that the user measured or set. */
#pragma once

#include "csv/row.h"

enum column_origin {
	COLUMN_USER,
	COLUMN_TRIAL,  /* trial_id, trial_status and the like */
	COLUMN_DERIVED /* predictions and errors */
};

/* A name such as Y_sd or Y_error is hone's only beside a Y_pred: otherwise it is something that the user measured. */
enum column_origin column_origin(const struct header *header, size_t column);

/* The same for a name alone, which cannot show that it is a prediction. */
enum column_origin name_origin(const char *name);

/* Whether predict or test would add a column of this name for that output. */
bool name_is_derived_from(const char *name, const char *output);
