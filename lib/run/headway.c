#include "run/headway.h"

#include "base/clock.h"

static const double QUIET_SECONDS = 2, SECONDS_BETWEEN_LINES = 10;

static void speak(const struct headway *headway, const struct run_settings *settings, size_t left)
{
	struct buffer line = { 0 };

	buffer_format(&line, "%zu done", headway->done);
	if (headway->failed)
		buffer_format(&line, ", of which %zu failed", headway->failed);
	if (left != NOT_FOUND) {
		const double turns = ceil((double)left / (double)settings->jobs);
		const struct duration wait = clock_duration(turns * headway->seconds / (double)headway->done);

		buffer_format(&line, "; %zu to go, about %.0f %s left", left, wait.amount, wait.unit);
	}
	settings->note(line.bytes);
	buffer_release(&line);
}

void headway_add(struct headway *headway, const struct trial *trial)
{
	if (!headway->done++)
		headway->next_word = clock_seconds() - trial->seconds + QUIET_SECONDS;
	headway->failed += trial->status != TRIAL_OK;
	headway->seconds += trial->seconds;
}

void headway_tell(struct headway *headway, struct intake *intake, size_t unfinished)
{
	const double now = clock_seconds();

	if (now < headway->next_word)
		return;
	headway->next_word = now + SECONDS_BETWEEN_LINES;

	const size_t unread = intake_left(intake);

	if (unread || unfinished)
		speak(headway, intake->settings, unread == NOT_FOUND ? NOT_FOUND : unread + unfinished);
}
