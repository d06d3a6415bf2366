/* Where the comparisons that a test scores come from: a model, ready predictions, or a column of successes. */
#pragma once

#include "csv/table.h"
#include "score/summary.h"

struct model;

struct source {
	size_t output_count;
	struct score *scores; /* one for each output, with no tolerance */

	/* The outputs, where the predictions are not in the table yet; else NULL. */
	const struct variable *predicts;

	/* Comparisons are rows by outputs and start as NAN, as they stay for a row that must not be scored. */
	bool (*compare)(struct source *source, const struct table *rows, struct comparison *comparisons,
			struct error *error);
	void *state;

	size_t trained_on, failed; /* rows left unscored so far, by cause */
};

/* Each borrows its arguments, and leaves the source in the arena. */
MUST_USE struct source *source_of_model(struct arena *arena, const struct model *model, const struct header *header,
					size_t threads, struct error *error);

/* From Y_pred columns. Without a space, the columns and the first rows tell the outputs and their types. */
MUST_USE struct source *source_of_columns(struct arena *arena, const struct space *space, const struct header *header,
					  const struct table *first, struct error *error);

/* Whether the last of the first rows shows the type of every output. */
bool source_types_shown(struct arena *scratch, const struct table *first);

/* `success` is the name of a true/false column, or NAME=VALUE. */
MUST_USE struct source *source_of_success(struct arena *arena, const char *success, const struct header *header,
					  struct error *error);
