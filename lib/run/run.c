/* The scheduler. Each turn it starts what it can, waits, journals what has ended, and only then hands rows on. */
#include "run/run.h"

#include "run/headway.h"
#include "run/intake.h"
#include "run/lineup.h"
#include "run/outlet.h"
#include "run/results.h"
#include "run/rig.h"

enum {
	STARTS_A_TURN = 1024,
	LARGEST_BACKLOG = 1 << 18 /* bytes that the next stage may be behind before trials wait for it */
};

struct run {
	const struct run_settings *settings;
	const struct header *header;
	struct buffer *stranded;
	struct trouble trouble; /* once it is met, no more trials start */

	struct intake intake;
	struct lineup lineup;
	struct results *results;
	struct journal *journal;
	struct outlet outlet;
	struct watch watch;
	struct warden warden;
	struct headway headway;

	const struct rig *rig;
	void *rig_state;
	struct trial_queue ended, again;
	size_t running;
	bool input_ended, awaits_input, failed_too_often, has_said_it_waits;
};

#define ATTEMPT(run, function, ...) trouble_check(&(run)->trouble, function(__VA_ARGS__, trouble_slot(&(run)->trouble)))

static void start(struct run *run, struct trial *trial)
{
	run->running += ATTEMPT(run, run->rig->start, run->rig_state, trial);
}

static bool may_start(struct run *run)
{
	return !run->trouble.is_met && run->rig->has_room(run->rig_state);
}

static bool wants_rows(struct run *run)
{
	return !run->input_ended && !run->again.count && !lineup_is_full(&run->lineup) &&
	       outlet_backlog(&run->outlet) < LARGEST_BACKLOG;
}

static void take_row(struct run *run)
{
	struct trial *trial = lineup_spare(&run->lineup);
	const enum read_status status = intake_next(&run->intake, trial, trouble_slot(&run->trouble));

	trouble_check(&run->trouble, status != READ_ERROR);
	run->input_ended = status != READ_ROW;
	if (run->input_ended)
		return;
	lineup_add(&run->lineup);
	if (trial->status == TRIAL_OK)
		results_adopt(run->results, trial);
	if (!trial->settled)
		trial_queue_push(&run->again, trial);
}

/* Reads one trial ahead of the rig, to learn early that the input has ended. Returns whether there is more to do. */
static bool start_trials(struct run *run)
{
	run->awaits_input = false;
	for (size_t turn = 0; turn < STARTS_A_TURN; turn++) {
		if (run->again.count && may_start(run))
			start(run, trial_queue_pop(&run->again));
		else if (run->trouble.is_met || !wants_rows(run) || (run->awaits_input = !intake_ready(&run->intake)))
			return false;
		else
			take_row(run);
	}
	return true;
}

static void record(struct run *run, const struct trial *trial)
{
	if (run->journal)
		journal_add(run->journal, trial, run->header);
}

static void settle(struct run *run, struct trial *trial)
{
	if (trial->status != TRIAL_PENDING && !ATTEMPT(run, results_judge, run->results, trial)) {
		trial_describe_results(trial, run->stranded);
		trial->status = TRIAL_PENDING;
	}
	if (trial->status == TRIAL_PENDING) {
		trial_reset(trial);
		trial_queue_push(&run->again, trial);
		return;
	}
	if (trial->status != TRIAL_OK && trial->attempts < run->settings->retries && !run->rig->is_free) {
		results_set_aside(run->results, trial);
		trial_queue_push(&run->again, trial);
	} else {
		results_add_spent(run->results, trial);
		trial->settled = true;
	}
	record(run, trial);
}

static void settle_ended(struct run *run)
{
	const size_t done = run->headway.done;

	for (struct trial *trial; (trial = trial_queue_pop(&run->ended)); run->running--) {
		settle(run, trial);
		if (trial->settled)
			headway_add(&run->headway, trial);
	}
	if (run->journal)
		ATTEMPT(run, journal_sync, run->journal);
	/* Only now, since a terminal that is paused would hold up the journal. */
	if (run->headway.done > done && run->settings->notes_progress && !run->trouble.is_met)
		headway_tell(&run->headway, &run->intake, run->running + run->again.count);
}

static void write_cleared(struct run *run)
{
	if (!outlet_has_header(&run->outlet)) {
		results_write_header(run->results, run->outlet.writer);
		outlet_end_row(&run->outlet);
	}
	for (const struct trial *trial; (trial = lineup_take(&run->lineup));)
		if (trial->status != TRIAL_PENDING) {
			results_write_row(run->results, trial, run->outlet.writer);
			outlet_end_row(&run->outlet);
		}
}

static void review(struct run *run)
{
	if (run->failed_too_often || lineup_review(&run->lineup))
		return;
	run->failed_too_often = true;
	TROUBLE(&run->trouble,
		"%zu trials in a row failed, the last with '%s'; mend the rig and run this again, "
		"or raise --max-failures if those points really fail",
		run->lineup.streak, trial_reason(run->lineup.unseen));
}

static void deliver(struct run *run)
{
	const bool is_stalled = !run->running && (run->awaits_input || lineup_is_full(&run->lineup));

	review(run);
	if (!run->failed_too_often && (is_stalled || run->rig->is_free))
		lineup_clear_failures(&run->lineup);
	if (results_known(run->results))
		write_cleared(run);
	else if (is_stalled && lineup_is_full(&run->lineup))
		TROUBLE(&run->trouble,
			"no trial has succeeded yet, so the columns are unknown; name them with --space");
	ATTEMPT(run, outlet_send, &run->outlet);
}

static void heed_signals(struct run *run)
{
	watch_take_signals(&run->watch);
	if (run->watch.urgency != URGENCY_NONE)
		TROUBLE(&run->trouble, "interrupted%s", run->journal ? "; the same command goes on from here" : "");
}

static void say_it_waits(struct run *run)
{
	if (run->watch.urgency != URGENCY_FINISH || !run->running || run->has_said_it_waits)
		return;
	run->has_said_it_waits = true;
	run->settings->note("waiting for the running trials to finish; Ctrl-C again ends them");
}

static enum rig_outlook outlook(const struct run *run)
{
	if (run->trouble.is_met)
		return RIG_STOPPING;
	if (run->input_ended && !run->again.count)
		return RIG_NONE_COMING;
	return lineup_is_full(&run->lineup) ? RIG_HELD_UP : RIG_MORE_COMING;
}

static void wait_for_news(struct run *run)
{
	outlet_prepare(&run->outlet, &run->watch);
	ATTEMPT(run, watch_wait, &run->watch);
	ATTEMPT(run, outlet_check, &run->outlet, &run->watch);
}

/* Returns whether there is another. */
static bool take_turn(struct run *run)
{
	heed_signals(run);

	const bool has_more = start_trials(run);

	settle_ended(run);
	deliver(run);
	watch_clear(&run->watch);

	const enum rig_outlook next = outlook(run);
	const bool is_busy = run->rig->prepare && run->rig->prepare(run->rig_state, next, &run->watch);

	if (!is_busy && next >= RIG_NONE_COMING)
		return false;
	say_it_waits(run);
	if (run->awaits_input)
		watch_add(&run->watch, reader_descriptor(run->intake.reader), POLLIN);
	else if (has_more || (may_start(run) && (run->again.count || wants_rows(run))))
		watch_until(&run->watch, 0);
	wait_for_news(run);
	if (is_busy)
		run->rig->advance(run->rig_state, &run->watch, &run->trouble);
	run->watch.was_signalled = false;
	settle_ended(run);
	deliver(run);
	return true;
}

/* After too many failures, those that are still here are taken back, so that a rerun tries their points again. */
static void write_rest(struct run *run)
{
	for (struct trial *trial = lineup_held(&run->lineup); trial && run->failed_too_often; trial = trial->next) {
		if (trial->settled && trial->status != TRIAL_OK && !trial->is_recalled) {
			trial_reset(trial);
			trial->attempts = 0;
			record(run, trial);
		}
	}
	settle_ended(run);
	lineup_clear_all(&run->lineup);
	write_cleared(run);
	while (ATTEMPT(run, outlet_send, &run->outlet) && outlet_backlog(&run->outlet) &&
	       run->watch.urgency != URGENCY_ABORT) {
		run->watch.was_signalled = false;
		watch_clear(&run->watch);
		wait_for_news(run);
		heed_signals(run);
	}
}

static const struct rig *choose_rig(const struct run_settings *settings)
{
	if (settings->lookup_path)
		return &lookup_rig;
	return settings->stream ? &stream_rig : &command_rig;
}

/* The warden is forked first, while there is little to copy and no lock to share. */
static bool open_parts(struct run *run, struct arena *arena, struct error *error)
{
	const struct run_settings *settings = run->settings;
	const struct rig_setup setup = { settings, run->header, arena, &run->warden, &run->ended, run->stranded };

	if (!outlet_open(&run->outlet, settings->output, error) || !intake_open(&run->intake, arena, error) ||
	    !(run->results = results_create(arena, settings, run->header, error)) ||
	    (!run->rig->is_free && !warden_start(&run->warden, settings->jobs, error)) ||
	    !(run->rig_state = run->rig->open(&setup, error)))
		return false;
	if (settings->journal_path && !(run->journal = journal_open(settings->journal_path, JOURNAL_ADD, error)))
		return false;
	run->intake.journal = run->journal;
	return watch_open(&run->watch, error);
}

static bool finish(struct run *run, struct error *error)
{
	write_rest(run);
	watch_close(&run->watch);
	if (!run->rig->is_free && !(run->journal && journal_is_whole(run->journal)))
		outlet_undelivered(&run->outlet, run->stranded);
	if (!run->trouble.is_met)
		return true;
	*error = run->trouble.first;
	if (error->reader_left && run->stranded->length)
		error_set(error, "the next stage has gone; with --journal, results are kept whatever becomes of it");
	return false;
}

bool run_trials(const struct run_settings *settings, struct reader *points, struct buffer *stranded,
		struct error *error)
{
	struct arena *arena = arena_create();
	struct run run = { .settings = settings,
			   .header = reader_header(points),
			   .stranded = stranded,
			   .intake = { .settings = settings, .reader = points },
			   .rig = choose_rig(settings) };
	bool ok = open_parts(&run, arena, error);

	run.lineup.max_failures = run.rig->is_free ? SIZE_MAX : settings->max_failures;
	if (ok) {
		while (take_turn(&run))
			continue;
		ok = finish(&run, error);
	}
	if (run.rig_state && run.rig->close)
		run.rig->close(run.rig_state);
	warden_stop(&run.warden);
	journal_close(run.journal);
	outlet_close(&run.outlet);
	lineup_release(&run.lineup);
	intake_close(&run.intake);
	arena_free(arena);
	return ok;
}
