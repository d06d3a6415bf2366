#include "run/outlet.h"

#include "base/file.h"
#include "base/memory.h"

#include <errno.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
	KEPT_BYTES = 1 << 16 /* of the rows that have gone: as much as may still be in a pipe */
};

bool outlet_open(struct outlet *outlet, int descriptor, struct error *error)
{
	struct stat status;

	if (fstat(descriptor, &status) != 0)
		return FAIL_SYSTEM(error, "cannot write to stdout");
	*outlet = (struct outlet){ .descriptor = descriptor,
				   .is_file = S_ISREG(status.st_mode),
				   .is_pipe = S_ISFIFO(status.st_mode),
				   .holds_header = true };
	outlet->writer = writer_open_buffer(&outlet->rows);
	return true;
}

void outlet_close(struct outlet *outlet)
{
	struct error never_met;

	if (!writer_close(outlet->writer, true, &never_met))
		return;
	buffer_release(&outlet->header);
	buffer_release(&outlet->rows);
	free(outlet->ends);
}

void outlet_end_row(struct outlet *outlet)
{
	if (!outlet_has_header(outlet))
		buffer_add(&outlet->header, outlet->rows.bytes, outlet->rows.length);
	outlet->ends = memory_reserve(outlet->ends, &outlet->capacity, outlet->count + 1, sizeof(size_t));
	outlet->ends[outlet->count++] = outlet->rows.length;
}

bool outlet_has_header(const struct outlet *outlet)
{
	return outlet->header.length;
}

static size_t start_of(const struct outlet *outlet, size_t row)
{
	return row ? outlet->ends[row - 1] : 0;
}

size_t outlet_backlog(const struct outlet *outlet)
{
	return outlet->is_closed ? 0 : outlet->rows.length - start_of(outlet, outlet->sent);
}

/* The first row that has any of the last `bytes` that were sent. */
static size_t row_before_end(const struct outlet *outlet, size_t bytes)
{
	size_t row = outlet->sent;

	while (row && start_of(outlet, outlet->sent) - start_of(outlet, row) < bytes)
		row--;
	return row;
}

static void forget_old_rows(struct outlet *outlet)
{
	if (start_of(outlet, outlet->sent) < size_max(8 * (size_t)KEPT_BYTES, outlet->rows.length / 2))
		return;

	const size_t rows = row_before_end(outlet, KEPT_BYTES), bytes = start_of(outlet, rows);

	outlet->rows.length -= bytes;
	memmove(outlet->rows.bytes, outlet->rows.bytes + bytes, outlet->rows.length + 1);
	outlet->count -= rows;
	outlet->sent -= rows;
	for (size_t i = 0; i < outlet->count; i++)
		outlet->ends[i] = outlet->ends[i + rows] - bytes;
	outlet->holds_header &= !rows;
}

void outlet_prepare(struct outlet *outlet, struct watch *watch)
{
	outlet->ticket =
		watch_add(watch, outlet->is_closed ? -1 : outlet->descriptor, outlet_backlog(outlet) ? POLLOUT : 0);
}

bool outlet_check(struct outlet *outlet, const struct watch *watch, struct error *error)
{
	if (!(watch_events(watch, outlet->ticket) & (POLLERR | POLLHUP)))
		return true;
	outlet->is_closed = true;
	errno = EPIPE;
	return FAIL_SYSTEM(error, "cannot write to stdout");
}

static bool is_ready(const struct outlet *outlet)
{
	return outlet->is_file || poll(&(struct pollfd){ .fd = outlet->descriptor, .events = POLLOUT }, 1, 0) > 0;
}

/* A file on a full disk is cut back to where it stood, so that it never ends in half a row. */
static bool write_rows(const struct outlet *outlet, size_t start, size_t end, struct error *error)
{
	struct stat before;
	const bool can_undo = outlet->is_file && fstat(outlet->descriptor, &before) == 0;

	if (file_write_all(outlet->descriptor, outlet->rows.bytes + start, end - start, "stdout", error))
		return true;
	if (can_undo && ftruncate(outlet->descriptor, before.st_size) == 0)
		lseek(outlet->descriptor, 0, SEEK_END);
	return false;
}

/* A pipe that is ready takes PIPE_BUF bytes at once and in one piece, so a kill leaves no row cut. */
bool outlet_send(struct outlet *outlet, struct error *error)
{
	while (outlet_backlog(outlet) && is_ready(outlet)) {
		const size_t start = start_of(outlet, outlet->sent);
		size_t last = outlet->is_file ? outlet->count - 1 : outlet->sent;

		while (last + 1 < outlet->count && outlet->ends[last + 1] - start <= PIPE_BUF)
			last++;
		outlet->is_closed = !write_rows(outlet, start, outlet->ends[last], error);
		if (outlet->is_closed)
			return false;
		outlet->sent = last + 1;
	}
	forget_old_rows(outlet);
	return true;
}

void outlet_undelivered(const struct outlet *outlet, struct buffer *text)
{
	int unread = 0;

	if (outlet->is_pipe && outlet->is_closed)
		ioctl(outlet->descriptor, FIONREAD, &unread);

	const size_t first = size_max(row_before_end(outlet, (size_t)unread), outlet->holds_header);

	if (first >= outlet->count)
		return;
	buffer_add(text, outlet->header.bytes, outlet->header.length);
	buffer_add(text, outlet->rows.bytes + start_of(outlet, first), outlet->rows.length - start_of(outlet, first));
}
