/*
 * todo.csv, on which people are the rig. Read it, merge what worksheet_write_results gives into trials.csv, and then
 * read it again and renew it: a row leaves the sheet only once trials.csv has it.
 */
#pragma once

#include "campaign/campaign.h"

enum entry_state {
	ENTRY_WAITING,
	ENTRY_OK,
	ENTRY_FAILED,
	ENTRY_SKIPPED,	/* for good */
	ENTRY_POSTPONED /* it may be proposed again */
};

/* A row of the sheet, or one that it should have. */
struct sheet_entry {
	const char *id;
	struct row planned, typed; /* either may be missing, and then has no cells */
	enum entry_state state;
	size_t recorded; /* its row of trials.csv, or NOT_FOUND */
};

struct worksheet {
	const struct campaign *campaign;
	enum use use;
	struct table *points, *typed; /* `typed` is NULL if there is no sheet */
	struct sheet_entry *entries;  /* those that were planned come first */
	size_t count, planned_count;
};

/* Borrows the campaign. Release the worksheet even if this fails. */
MUST_USE bool worksheet_read(struct worksheet *sheet, const struct campaign *campaign, enum use use, size_t repeat,
			     struct error *error);
void worksheet_release(struct worksheet *sheet);

/* Whether the typed row has a value for this input, other than the planned one. */
bool entry_departs(const struct sheet_entry *entry, const struct variable *input);

/* The finished trials that trials.csv lacks. *remarks gets a line for each whose inputs were changed or added. */
MUST_USE bool worksheet_write_results(const struct worksheet *sheet, struct writer *writer, struct buffer *remarks,
				      struct error *error);

/* The planned points that are never to be proposed again. */
void worksheet_write_skipped(const struct worksheet *sheet, struct writer *writer);

/* Leaves on the sheet the rows that are still to do, and keeps the one that it replaces in the round's folder. */
MUST_USE bool worksheet_renew(const struct worksheet *sheet, size_t *waiting, struct error *error);
