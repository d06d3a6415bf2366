/*
 * A file that finished trials are only ever added to. A later entry for a key overrides an earlier one, so an entry
 * that is TRIAL_PENDING takes a failure back. A torn last entry is ignored, and cut off before more are added.
 */
#pragma once

#include "run/trial.h"

struct journal;

enum journal_use {
	JOURNAL_READ,
	JOURNAL_ADD /* creates it if need be, and refuses a second user */
};

MUST_USE struct journal *journal_open(const char *path, enum journal_use use, struct error *error);
void journal_close(struct journal *journal); /* accepts NULL */

/* The trials that it held when it was opened. */
size_t journal_count(const struct journal *journal);
size_t journal_find(const struct journal *journal, uint64_t key); /* or NOT_FOUND */
bool journal_has_id(const struct journal *journal, uint64_t id);

/* Valid until the next call; its point is pairs. */
MUST_USE const struct trial *journal_get(struct journal *journal, size_t index, struct error *error);

/* What is added is on disk once journal_sync has returned. After one failure nothing more is written. */
void journal_add(struct journal *journal, const struct trial *trial, const struct header *header);
MUST_USE bool journal_sync(struct journal *journal, struct error *error);
bool journal_is_whole(const struct journal *journal);
