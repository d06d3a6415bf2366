/* Matching a stream's answers to its trials, and deciding whose fault it is when they do not match. */
#include "run/stream.h"

#include <math.h>
#include <stdio.h>

/*
 * Answers are matched by their order alone, so one skipped row would shift all that follow. While other rows are
 * waiting, answers are held for a moment: a command that is about to end on a wrong count then records nothing false.
 */
static const double HOLD_SECONDS = 0.1;

enum {
	MOST_HELD = 4096,
	SMALLEST_BLOCK = 2048 /* that a command which buffers its output writes at once */
};

static const char *program(const struct stream *stream)
{
	return stream->common->setup.settings->words[0];
}

double stream_release_time(const struct stream *stream)
{
	if (!stream->answered.count)
		return INFINITY;
	if (stream->answered.count >= MOST_HELD || (!stream->waiting.count && stream->input >= 0))
		return 0;
	return stream->answered_since + HOLD_SECONDS;
}

static void hand_back(const struct stream *stream, struct trial_queue *queue)
{
	for (struct trial *trial; (trial = trial_queue_pop(queue));)
		trial_queue_push(stream->common->setup.ended, trial);
}

void stream_release(struct stream *stream)
{
	hand_back(stream, &stream->answered);
}

/* The held answers may belong to other rows, so they are shown to the user and not recorded. */
static void strand_answers(struct stream *stream)
{
	struct buffer *stranded = stream->common->setup.stranded;

	for (struct trial *trial = stream->answered.first; trial; trial = trial->queued) {
		trial_describe_results(trial, stranded);
		trial_reset(trial);
	}
	stream_release(stream);
}

static void reject(struct stream *stream, double now, struct trouble *trouble, const char *fault)
{
	TROUBLE(trouble, "%s %s: '%.80s'; a stream writes a CSV header, then one row for each row and nothing else",
		program(stream), fault, stream->printout.line.bytes);
	strand_answers(stream);
	pipe_close(&stream->process.output);
	process_terminate(&stream->process, now);
}

static bool take_header(struct stream *stream, const struct record *row)
{
	for (size_t i = 0; i < row->count; i++) {
		if (!printout_is_name(row->cells[i]))
			return false;
		fields_add_text(&stream->names, row->cells[i]);
	}
	return true;
}

static void take_answer(struct stream *stream, const struct record *row, double now)
{
	struct trial *trial = trial_queue_pop(&stream->waiting);
	const char *name = stream->names.text.bytes;

	for (size_t i = 0; i < row->count; i++, name = field_after(name))
		pairs_add(&trial->results, name, row->cells[i]);
	trial->status = TRIAL_OK;
	if (!stream->answered.count)
		stream->answered_since = now;
	trial_queue_push(&stream->answered, trial);
}

/* Returns what is wrong with the line, or NULL. A blank one answers a row with no results. */
static const char *take_line(struct stream *stream, double now)
{
	const struct record *row = &stream->printout.cells;

	if (!printout_split(&stream->printout))
		return "wrote a line that is not CSV";
	if (!stream->names.count)
		return take_header(stream, row) ? NULL : "wrote no header before this line";
	if (!stream->waiting.count)
		return row->count ? "wrote more rows than it was given" : NULL;
	if (row->count && row->count != stream->names.count)
		return "wrote a row that does not match its header";
	take_answer(stream, row, now);
	return NULL;
}

/* Answers that come together share the time since the one before. `last` is the last that was held before them. */
static void time_answers(struct stream *stream, const struct trial *last, size_t count, double now)
{
	const double seconds = (now - stream->busy_since) / (double)count;

	for (struct trial *trial = last ? last->queued : stream->answered.first; trial; trial = trial->queued)
		trial->seconds = seconds;
	stream->busy_since = now;
	pace_answered(&stream->pace, count, seconds, stream->waiting.count);
}

static void take_bytes(struct stream *stream, const char *bytes, size_t length, double now, struct trouble *trouble)
{
	const struct trial *last = stream->answered.count ? stream->answered.last : NULL;
	const size_t waiting = stream->waiting.count;
	const char *fault = NULL;

	for (size_t left = length; !fault && printout_next(&stream->printout, &bytes, &left);)
		fault = take_line(stream, now);
	if (fault) {
		reject(stream, now, trouble, fault);
	} else if (stream->waiting.count < waiting) {
		time_answers(stream, last, waiting - stream->waiting.count, now);
		stream->common->flushes |= length < SMALLEST_BLOCK && stream->printout.is_whole &&
					   (stream->waiting.count || stream->input >= 0);
	}
}

bool stream_read(struct stream *stream, double now, struct trouble *trouble)
{
	char bytes[PIPE_READ_BYTES];
	const size_t length = pipe_read(&stream->process.output, bytes, sizeof(bytes));

	/* What it says once it has been told to end may be cut short, or about something else. */
	if (!process_terminated(&stream->process))
		take_bytes(stream, bytes, length, now, trouble);
	return length;
}

/* Blames the first row waiting if that is certain, and otherwise has each of them run on its own. */
static void blame(struct stream *stream, double now, enum trial_status status, const char *reason)
{
	struct trial *trial = stream->waiting.first;

	if (stream->waiting.count > 1 && stream->pace.reads_ahead && !stream->common->flushes) {
		stream->common->suspects += stream->waiting.count;
		return;
	}
	trial->seconds = now - stream->busy_since;
	trial_fail(trial, status, "%s", reason);
}

static void conclude_timeout(struct stream *stream, double now, struct trouble *trouble)
{
	char reason[PROCESS_END_SIZE];

	snprintf(reason, sizeof(reason), "over %g s", stream->common->setup.settings->timeout);
	if (!stream->has_read)
		TROUBLE(trouble, "%s does not read its stdin, as a stream must", program(stream));
	else if (stream->waiting.count)
		blame(stream, now, TRIAL_TIMEOUT, reason);
}

static void conclude_exit(struct stream *stream, double now, struct trouble *trouble)
{
	const struct process *process = &stream->process;
	const struct trial *next = stream->waiting.first;
	const bool crashed = process_failed(process);
	const bool is_a_failure = crashed && !process_broke(process);
	char end[PROCESS_END_SIZE];

	process_describe_end(process, end);
	if (is_a_failure && stream->common->setup.settings->retries) {
		if (next)
			blame(stream, now, TRIAL_FAILED, end);
	} else if (next && !crashed && stream->input < 0) {
		TROUBLE(trouble, "%s wrote %zu rows for %zu; a stream answers every row, with a blank one if it fails",
			program(stream), stream->given - stream->waiting.count, stream->given);
		strand_answers(stream);
	} else if (next) {
		TROUBLE(trouble, "%s ended with %s after %zu rows, and gave no answer for %s, line %zu%s",
			program(stream), end, stream->given - stream->waiting.count, next->source, next->line,
			is_a_failure ? "; with --retries, that is a failed trial and the command is started again"
				     : "");
	} else if (crashed) {
		TROUBLE(trouble, "%s ended with %s after %zu rows", program(stream), end, stream->given);
	}
}

void stream_conclude(struct stream *stream, double now, struct trouble *trouble)
{
	const struct process *process = &stream->process;

	if (!process_terminated(process) && !process_failed(process) && !stream->printout.is_whole &&
	    stream->printout.line.length)
		take_bytes(stream, "\n", 1, now, trouble);
	if (stream->timed_out)
		conclude_timeout(stream, now, trouble);
	else if (!process_terminated(process))
		conclude_exit(stream, now, trouble);
	stream_release(stream);
	hand_back(stream, &stream->waiting);
}
