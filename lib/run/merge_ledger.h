/*
 * Which trials a merge has seen. A row with a trial_id is that trial. One without is known by its values: equal rows
 * in one file are replicates, and a later file adds only those that it has more of.
 */
#pragma once

#include "csv/reader.h"

struct ledger;

/* Borrows the header, the rows' sources and the reader, which tells what columns each file has; NULL if all. */
MUST_USE struct ledger *ledger_create(const struct header *header, const struct reader *reader, size_t files);
void ledger_free(struct ledger *ledger); /* accepts NULL */

/* Files must come in order. An id that was seen with other results is an error. */
MUST_USE bool ledger_enter(struct ledger *ledger, const struct row *row, size_t file, bool *is_new,
			   struct error *error);

/*
 * Makes a new ledger keep ids but not their rows, which is twice as fast. A repeated id then fails ledger_enter, with
 * no message, and ledger_was_stumped tells of it.
 */
void ledger_forget_rows(struct ledger *ledger);
bool ledger_was_stumped(const struct ledger *ledger);

/* A hash of the trial_id in that column, or 0 if there is none; the column may be NOT_FOUND. */
uint64_t ledger_id(const struct row *row, size_t column);
