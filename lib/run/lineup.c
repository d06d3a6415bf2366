#include "run/lineup.h"

#include "base/memory.h"

#include <math.h>
#include <stdlib.h>

/* A run of failures is too long once the failure rate so far would give it by chance this rarely. */
static const double FALSE_ALARM_CHANCE = 1e-9;

enum {
	SHORTEST_ALARM = 20, /* which that chance gives where a third of trials fail */
	MOST_BYTES = 24 << 20,
	RESULT_BYTES = 128 /* a guess, for a trial's results and the allocator's own use */
};

static void free_chain(struct trial *trial)
{
	for (struct trial *next; trial; trial = next) {
		next = trial->next;
		trial_release(trial);
		free(trial);
	}
}

void lineup_release(struct lineup *lineup)
{
	free_chain(lineup->first);
	free_chain(lineup->spare);
}

static size_t size_of(const struct trial *trial)
{
	return sizeof(*trial) + trial->point.text.capacity + RESULT_BYTES;
}

struct trial *lineup_spare(struct lineup *lineup)
{
	if (!lineup->spare)
		lineup->spare = memory_new(1, sizeof(struct trial));
	return lineup->spare;
}

void lineup_add(struct lineup *lineup)
{
	struct trial *trial = lineup->spare;

	lineup->spare = trial->next;
	trial->next = NULL;
	*(lineup->first ? &lineup->last->next : &lineup->first) = trial;
	lineup->last = trial;
	lineup->bytes += size_of(trial);
	if (!lineup->unseen)
		lineup->unseen = trial;
}

bool lineup_is_full(const struct lineup *lineup)
{
	return lineup->bytes >= MOST_BYTES;
}

bool lineup_streak_is_too_long(const struct lineup *lineup)
{
	const double rate = (double)(lineup->failures + 1) / (double)(lineup->seen + 3);

	if (lineup->max_failures)
		return lineup->streak >= lineup->max_failures;
	return lineup->streak >= SHORTEST_ALARM && pow(rate, (double)lineup->streak) < FALSE_ALARM_CHANCE;
}

/* In the order of the rows, for with many jobs the failures, being quick, all end first. */
bool lineup_review(struct lineup *lineup)
{
	for (; lineup->unseen && lineup->unseen->settled; lineup->unseen = lineup->unseen->next) {
		struct trial *trial = lineup->unseen;

		if (trial->status == TRIAL_OK) {
			lineup->seen += lineup->streak + 1;
			lineup->failures += lineup->streak;
			lineup->streak = 0;
			lineup->cleared = trial;
		} else if (!trial->is_replicate && !trial->is_recalled) {
			lineup->streak++;
			if (lineup_streak_is_too_long(lineup))
				return false;
		}
	}
	return true;
}

void lineup_clear_failures(struct lineup *lineup)
{
	for (struct trial *trial = lineup_held(lineup); trial != lineup->unseen; trial = trial->next)
		lineup->cleared = trial;
}

struct trial *lineup_held(const struct lineup *lineup)
{
	return lineup->cleared ? lineup->cleared->next : lineup->first;
}

void lineup_clear_all(struct lineup *lineup)
{
	lineup->unseen = NULL;
	lineup_clear_failures(lineup);
}

struct trial *lineup_take(struct lineup *lineup)
{
	struct trial *trial = lineup->first;

	if (!lineup->cleared)
		return NULL;
	if (trial == lineup->cleared)
		lineup->cleared = NULL;
	lineup->first = trial->next;
	lineup->bytes -= size_of(trial);
	trial->next = lineup->spare;
	lineup->spare = trial;
	return trial;
}
