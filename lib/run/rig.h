/*
 * What carries out trials. A rig never waits: it says what it is waiting for, and is told when that may have come.
 * Each trial that it starts comes back on the `ended` queue, as TRIAL_PENDING if it got no result.
 */
#pragma once

#include "csv/extension.h"
#include "run/run.h"
#include "run/trial.h"
#include "run/trouble.h"
#include "run/warden.h"
#include "run/watch.h"

struct rig_setup {
	const struct run_settings *settings;
	const struct header *header;
	struct arena *arena; /* lasts as long as the rig */
	struct warden *warden;
	struct trial_queue *ended;
	struct buffer *stranded; /* for results that belong to no trial for certain */
};

enum rig_outlook {
	RIG_MORE_COMING,
	RIG_HELD_UP, /* no more trials can start until some have ended */
	RIG_NONE_COMING,
	RIG_STOPPING /* none is coming, and none that can be held back should begin */
};

struct rig {
	bool is_free; /* it only replays results: it cannot break, and nothing is lost with them */

	void *(*open)(const struct rig_setup *setup, struct error *error);
	bool (*has_room)(void *state);
	bool (*start)(void *state, struct trial *trial,
		      struct error *error); /* on failure it has not taken the trial */

	/* These two are NULL where trials end at once. After trouble they are still called, until it is idle. */
	bool (*prepare)(void *state, enum rig_outlook outlook, struct watch *watch); /* returns whether it is busy */
	void (*advance)(void *state, const struct watch *watch, struct trouble *trouble);

	void (*close)(void *state);
};

extern const struct rig command_rig, stream_rig, lookup_rig;

/* A trial as a command is given it: the row with its trial_id. */
struct request {
	const struct header *header;
	const struct extension *extension;
	const char **cells; /* of the trial that was last written */
};

struct request request_create(struct arena *arena, const struct header *header);
void request_write(const struct request *request, const struct trial *trial, struct writer *writer);
