#include "run/tally.h"

#include "base/clock.h"

static const double QUIET_SECONDS = 2, SECONDS_BETWEEN_LINES = 10;

static void speak(const struct tally *tally, const struct run_settings *settings, size_t left)
{
	struct buffer line = { 0 };

	buffer_format(&line, "%zu done", tally->done);
	if (tally->failed)
		buffer_format(&line, ", of which %zu failed", tally->failed);
	if (left != NOT_FOUND) {
		const double turns = ceil((double)left / (double)settings->jobs);
		const struct span span = clock_span(turns * tally->seconds / (double)tally->done);

		buffer_format(&line, "; %zu to go, about %.0f %s left", left, span.amount, span.unit);
	}
	settings->note(line.bytes);
	buffer_release(&line);
}

void tally_add(struct tally *tally, const struct trial *trial, struct intake *intake, size_t unfinished)
{
	const double now = clock_seconds();

	if (!tally->done++)
		tally->next_word = now - trial->seconds + QUIET_SECONDS;
	tally->failed += trial->status != TRIAL_OK;
	tally->seconds += trial->seconds;
	if (now < tally->next_word)
		return;
	tally->next_word = now + SECONDS_BETWEEN_LINES;

	const size_t unread = intake_left(intake);

	if (unread || unfinished)
		speak(tally, intake->settings, unread == NOT_FOUND ? NOT_FOUND : unread + unfinished);
}
