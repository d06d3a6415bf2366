#include "run/stream.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <unistd.h>

/* A command's start-up is no trial's time. With a timeout, it has this much more in which to read its first row. */
static const double START_UP_SECONDS = 10;

static bool start(struct stream *stream, const struct trial *first, struct error *error)
{
	const char *const *words = words_fill(stream->common->words, first, NULL, error);
	int ends[2];

	if (!words)
		return false;
	if (pipe2(ends, O_CLOEXEC) != 0)
		return FAIL_SYSTEM(error, "cannot make a pipe");
	fcntl(ends[1], F_SETFL, O_NONBLOCK);
	fcntl(ends[1], F_SETPIPE_SZ, PIPE_BUF); /* a pipe of one page polls as writable only when it is empty */

	const struct launch launch = {
		.words = words, .input = ends[0], .warden = stream->common->setup.warden, .slot = stream->slot
	};
	const bool ok = process_start(&stream->process, &launch, error);

	close(ends[0]);
	if (!ok) {
		close(ends[1]);
		return false;
	}
	stream->input = ends[1];
	stream->pace = pace_start();
	stream->printout.is_table = true;
	stream->writer = writer_open_buffer(&stream->outbox);
	extension_write_header(stream->common->request.extension, stream->writer);
	return true;
}

static void finish(struct stream *stream, double now, struct trouble *trouble)
{
	for (size_t i = 0; i < PIPE_LAST_READS && stream_read(stream, now, trouble); i++)
		continue;
	stream_conclude(stream, now, trouble);
	process_finish(&stream->process);
	pipe_close(&stream->input);
	trouble_check(trouble, writer_close(stream->writer, true, trouble_slot(trouble)));
	buffer_release(&stream->outbox);
	printout_release(&stream->printout);
	fields_release(&stream->names);
	*stream = (struct stream){ .common = stream->common, .slot = stream->slot };
}

static bool is_ending(const struct stream *stream)
{
	return stream->process.exited || process_terminated(&stream->process);
}

bool stream_has_room(const struct stream *stream)
{
	return !stream_is_running(stream) ||
	       (!stream->is_last_given && !is_ending(stream) && !stream->common->suspects &&
		stream->waiting.count < stream->pace.quota && stream->outbox.length < PIPE_BUF);
}

bool stream_give(struct stream *stream, struct trial *trial, struct error *error)
{
	if (!stream_is_running(stream) && !start(stream, trial, error))
		return false;
	if (!stream->waiting.count)
		stream->busy_since = clock_seconds();

	const size_t before = stream->outbox.length;

	request_write(&stream->common->request, trial, stream->writer);
	stream->last_row_bytes = stream->outbox.length - before;
	trial_queue_push(&stream->waiting, trial);
	stream->given++;
	stream->is_drained = false;
	if (stream->common->suspects) {
		stream->common->suspects--;
		stream->is_last_given = true;
	}
	return true;
}

static void send_outbox(struct stream *stream)
{
	struct buffer *outbox = &stream->outbox;
	const ssize_t sent = write(stream->input, outbox->bytes, outbox->length);

	if (sent > 0) {
		outbox->length -= (size_t)sent;
		memmove(outbox->bytes, outbox->bytes + sent, outbox->length);
	} else if (errno != EAGAIN) {
		outbox->length = 0;
		stream->is_last_given = true;
	}
}

static size_t unread_bytes(const struct stream *stream)
{
	int unread = 0;

	return ioctl(stream->input, FIONREAD, &unread) == 0 ? (size_t)unread : 0;
}

/* Takes what the command has not read out of its pipe, and puts it in the outbox. */
static void empty_pipe(struct stream *stream)
{
	char path[sizeof("/proc/self/fd/2147483647")];

	snprintf(path, sizeof(path), "/proc/self/fd/%d", stream->input);

	int other_end = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	const size_t length = pipe_read(&other_end, buffer_reserve(&stream->outbox, PIPE_BUF), PIPE_BUF);

	buffer_advance(&stream->outbox, length);
	pipe_close(&other_end);
}

/* A row that was offered while the command was at work on the one before must not begin after a stop. */
static void take_back_unread_row(struct stream *stream)
{
	if (stream->waiting.count != 2 || stream->outbox.length || unread_bytes(stream) != stream->last_row_bytes)
		return;
	empty_pipe(stream);
	if (stream->outbox.length != stream->last_row_bytes)
		return; /* it has just begun to read the row, and is sent the rest */
	stream->outbox.length = 0;
	stream->given--;

	struct trial *at_work = trial_queue_pop(&stream->waiting);

	trial_queue_push(stream->common->setup.ended, trial_queue_pop(&stream->waiting));
	trial_queue_push(&stream->waiting, at_work);
}

/* One that keeps in step keeps its stdin until it has answered, as a retry may yet come. */
static bool needs_end_of_input(const struct stream *stream, enum rig_outlook outlook)
{
	if (outlook == RIG_HELD_UP)
		return stream->is_drained && stream->pace.reads_ahead;
	return outlook >= RIG_NONE_COMING && (!stream->waiting.count || stream->pace.is_probed);
}

/* A command that buffers cannot be timed row by row, so it has the time of all the rows that it has read. */
static double time_limit(const struct stream *stream)
{
	const double timeout = stream->common->setup.settings->timeout;
	const bool is_one_by_one = stream->common->flushes || (!stream->pace.reads_ahead && stream->input >= 0);

	if (timeout <= 0 || is_ending(stream) || (!stream->waiting.count && stream->input >= 0))
		return INFINITY;
	if (!stream->has_read || !stream->waiting.count)
		return stream->busy_since + timeout + START_UP_SECONDS;
	return stream->busy_since + timeout * (is_one_by_one ? 1 : (double)stream->waiting.count);
}

static double offer_time(const struct stream *stream)
{
	const bool is_stuck = stream->is_drained && stream->input >= 0 && stream->waiting.count &&
			      (stream->waiting.count >= stream->pace.quota || !stream->pace.is_probed);

	return is_stuck ? stream->busy_since + pace_patience(&stream->pace) : INFINITY;
}

void stream_prepare(struct stream *stream, enum rig_outlook outlook, struct watch *watch)
{
	if (stream->outbox.length)
		send_outbox(stream);
	if (outlook == RIG_STOPPING)
		take_back_unread_row(stream);
	stream->is_last_given |= needs_end_of_input(stream, outlook);
	if (stream->is_last_given && !stream->outbox.length && (stream->is_drained || !stream->waiting.count))
		pipe_close(&stream->input);
	stream->input_ticket = watch_add(watch, stream->is_drained ? -1 : stream->input, POLLOUT);
	stream->output_ticket = watch_add(watch, stream->process.output, POLLIN);
	watch_until(watch, fmin(time_limit(stream), offer_time(stream)));
	watch_until(watch, fmin(stream_release_time(stream), process_deadline(&stream->process)));
}

static void note_reading(struct stream *stream, int events, double now)
{
	if (!stream->has_read && !(events & POLLERR))
		stream->busy_since = now;
	stream->has_read |= !(events & POLLERR);
	stream->is_last_given |= (events & POLLERR) != 0;
	stream->is_drained = !stream->outbox.length || events & POLLERR;
	if (events & POLLERR && unread_bytes(stream))
		pipe_close(&stream->input); /* or it would seem to have read ahead */
}

void stream_advance(struct stream *stream, const struct watch *watch, struct trouble *trouble)
{
	const int input_events = watch_events(watch, stream->input_ticket);

	if (input_events)
		note_reading(stream, input_events, watch->now);
	if (input_events || watch_events(watch, stream->output_ticket))
		stream_read(stream, watch->now, trouble);
	process_check(&stream->process, watch, trouble);
	if (watch->now >= offer_time(stream))
		pace_offer_more(&stream->pace, stream->waiting.count);
	if (watch->now >= time_limit(stream)) {
		stream->timed_out = true;
		process_terminate(&stream->process, watch->now);
	}
	if (watch->now >= process_deadline(&stream->process))
		finish(stream, watch->now, trouble);
	else if (watch->now >= stream_release_time(stream))
		stream_release(stream);
}
