/* How long work tells its caller how far it has come, without printing. */
#pragma once

#include "base/common.h"

struct progress {
	/* `share` is the part of the whole job that has just been done. Any thread may call it. */
	void (*advance)(void *context, double share);
	void *context;
	double scale;
};

/* The same listener, for a step that is this share of the work. { 0 } is a listener that ignores everything. */
static inline struct progress progress_part(struct progress whole, double share)
{
	whole.scale *= share;
	return whole;
}

static inline void progress_advance(struct progress progress, double share)
{
	if (progress.advance)
		progress.advance(progress.context, progress.scale * share);
}
