#include "cli/meter.h"

#include "base/clock.h"
#include "base/memory.h"

#include <math.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

static const double QUIET_SECONDS = 1, REDRAW_SECONDS = 0.25;

#define WIPE_LINE "\r\033[K"

struct meter {
	const char *activity;
	pthread_mutex_t lock;
	double started, next_draw, done;
	bool drawn;
};

static void draw(struct meter *meter, double now)
{
	const struct duration left = clock_duration((now - meter->started) * (1 - meter->done) / meter->done);

	fprintf(stderr, WIPE_LINE "%s: %.0f%%, about %.0f %s left", meter->activity, floor(100 * meter->done),
		left.amount, left.unit);
	meter->drawn = true;
	meter->next_draw = now + REDRAW_SECONDS;
}

static void advance(void *context, double share)
{
	struct meter *meter = context;
	const double now = clock_seconds();

	pthread_mutex_lock(&meter->lock);
	meter->done = clamp(meter->done + share, 0, 1);
	if (now >= meter->next_draw && meter->done > 0)
		draw(meter, now);
	pthread_mutex_unlock(&meter->lock);
}

struct meter *meter_start(const char *activity)
{
	struct meter *meter = memory_new(1, sizeof(*meter));

	*meter = (struct meter){ .activity = activity, .lock = PTHREAD_MUTEX_INITIALIZER, .started = clock_seconds() };
	meter->next_draw = meter->started + QUIET_SECONDS;
	return meter;
}

struct progress meter_progress(struct meter *meter)
{
	return (struct progress){ .advance = isatty(STDERR_FILENO) ? advance : NULL, .context = meter, .scale = 1 };
}

void meter_finish(struct meter *meter)
{
	if (meter->drawn)
		fputs(WIPE_LINE, stderr);
	free(meter);
}
