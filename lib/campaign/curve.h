/* curve.csv: a row for each finished round. Adding its row is what marks a round as done. */
#pragma once

#include "campaign/aim.h"

/* A file that is not there yet has no rows. The caller frees the table. */
MUST_USE struct table *curve_read(const char *path, struct error *error);

/* From the last row; NAN or 0 if there is none. */
double curve_latest(const struct table *curve, const char *name);
size_t curve_latest_count(const struct table *curve, const char *name);

/* How often a requirement has been judged, and how many of the latest rounds gave it this verdict. It may be NULL. */
size_t curve_looks(const struct table *curve, const char *until);
size_t curve_verdicts_in_a_row(const struct table *curve, const char *until, const char *verdict);

struct round_scores {
	const char *path; /* a table such as `hone test --summary` writes, or NULL */
	const char *source;
	const char *until, *verdict; /* may be NULL */
	const struct aim *aim;
};

/* Adds this round's row to the file, and to campaign->curve. */
MUST_USE bool curve_add_round(struct campaign *campaign, const struct round_scores *scores, struct error *error);

/* Takes the rows after that round out of the file. Read the campaign again afterwards. */
MUST_USE bool curve_cut(const struct campaign *campaign, size_t last_round, struct error *error);
