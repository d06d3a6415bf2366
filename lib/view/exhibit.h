/* What there is to show of a run's folder. It is only read, so the run may be going on. */
#pragma once

#include "csv/table.h"
#include "model/model.h"
#include "score/errormap.h"

struct exhibit {
	struct arena *arena;
	const char *folder;
	const struct space *space; /* NULL for a table of curves alone, */
	struct trials *trials;	   /* as is this */
	struct table *curve;
	struct model *model;	   /* NULL before the first round ends, or if it is a user's own, */
	struct error model_error;  /* for this cause */
	struct table *tested_rows; /* NULL if there are no tests, */
	struct tested tested;	   /* and then this has no trials */
};

/* The folder of a run or a comparison, or a table of curves. The caller closes the exhibit, even after a failure. */
MUST_USE bool exhibit_open(struct exhibit *exhibit, const char *path, struct error *error);
void exhibit_close(struct exhibit *exhibit);

/* Whether the tests aimed this output at a target, which then stands in their Y_pred. */
bool exhibit_has_target(const struct exhibit *exhibit, const char *output);

/* A map fitted to the latest tests, which must exist; misses.csv is a round older. The caller frees it. */
MUST_USE struct model *exhibit_error_map(const struct exhibit *exhibit);
