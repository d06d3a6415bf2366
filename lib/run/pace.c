#include "run/pace.h"

#include <math.h>

/* Work that may be queued for a quick command: enough to hide the hand-over and the journal's sync. */
static const double QUEUED_SECONDS = 0.005;

/* A command that has kept in step is taken to be at work for this long, or this multiple of its longest trial. */
static const double LEAST_PATIENCE_SECONDS = 0.25, PATIENCE_FACTOR = 4;

enum {
	WARM_UP_ANSWERS = 64, /* before its pace is trusted; also the span of the running mean */
	LARGEST_QUOTA = 4096
};

struct pace pace_start(void)
{
	return (struct pace){ .quota = 1 };
}

void pace_answered(struct pace *pace, size_t count, double seconds, size_t waiting)
{
	const double weight = (double)count / (double)(count + size_min(pace->answers, WARM_UP_ANSWERS));

	pace->mean_seconds += weight * (seconds - pace->mean_seconds);
	pace->longest_seconds = fmax(pace->longest_seconds, seconds);
	pace->answers += count;
	pace->is_probed = false;
	pace->reads_ahead &= waiting > 0;
	pace->was_in_step |= !pace->reads_ahead;
	if (pace->reads_ahead)
		return;
	pace->quota = 1;
	if (pace->answers >= WARM_UP_ANSWERS)
		pace->quota = (size_t)clamp(QUEUED_SECONDS / fmax(pace->mean_seconds, seconds), 1, LARGEST_QUOTA);
}

double pace_patience(const struct pace *pace)
{
	if (pace->reads_ahead || pace->is_probed || !pace->was_in_step)
		return 0;
	return fmax(LEAST_PATIENCE_SECONDS, PATIENCE_FACTOR * pace->longest_seconds);
}

void pace_offer_more(struct pace *pace, size_t waiting)
{
	pace->reads_ahead |= pace->is_probed;
	pace->is_probed = true;
	pace->quota = pace->reads_ahead ? 2 * waiting : waiting + 1;
}
