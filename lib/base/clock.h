/* Time that only goes forward, for durations and deadlines. */
#pragma once

#include "base/common.h"

#include <math.h>
#include <time.h>

static inline double clock_seconds(void)
{
	struct timespec now;

	clock_gettime(CLOCK_MONOTONIC, &now);
	return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

struct duration {
	double amount;
	const char *unit;
};

/* In the unit that a person would use. */
static inline struct duration clock_duration(double seconds)
{
	const double minutes = seconds / 60, hours = minutes / 60;

	if (hours > 2)
		return (struct duration){ hours, "h" };
	return minutes > 2 ? (struct duration){ minutes, "min" } : (struct duration){ ceil(seconds), "s" };
}

/* A timeout for poll: 0 once the deadline has passed. */
static inline int clock_milliseconds_until(double deadline)
{
	return (int)clamp(ceil(1000 * (deadline - clock_seconds())), 0, INT32_MAX);
}
