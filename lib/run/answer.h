/* Finds a trial's results in what its command prints: name=value lines, or a CSV header and one row, among chatter. */
#pragma once

#include "run/fields.h"
#include "space/space.h"

struct answer;

/* With a space, which it borrows, only that space's variables are looked for. */
MUST_USE struct answer *answer_create(const struct space *space);
void answer_free(struct answer *answer); /* accepts NULL */

/* Takes the output in pieces of any size, in bounded memory. */
void answer_feed(struct answer *answer, const char *bytes, size_t length);

/* After answer_finish: the last line that held no result, as far as it may be told; or "". */
const char *answer_last_remark(const struct answer *answer);

/* Sets the results, as pairs; the last value of a name wins. False if they are a table of several rows. */
MUST_USE bool answer_finish(struct answer *answer, struct fields *results);
