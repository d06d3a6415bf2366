/* A round's points: saved before any is tried, and handed out in portions that fit the limits. */
#pragma once

#include "campaign/plan.h"

/* Saves a stage's output without its predictions and old results. An empty table is not saved. */
MUST_USE bool points_save(const struct campaign *campaign, enum use use, const char *draft, struct error *error);

enum portion {
	PORTION_NONE, /* no points were saved */
	PORTION_DONE, /* all have been tried */
	PORTION_CUT,  /* some are left that the limits do not allow */
	PORTION_SOME,
	PORTION_REST
};

/*
 * Writes the saved points as far as the limits allow. A portion starts with those that have been tried: the journal
 * knows them, and so each trial has the same id however the batch is divided.
 */
MUST_USE bool points_write_portion(const struct campaign *campaign, const struct plan_settings *settings, enum use use,
				   struct writer *writer, enum portion *portion, struct error *error);
