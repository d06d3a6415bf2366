/* The lines of a file, a pipe or a text, as checked UTF-8. A line ends at LF, CRLF or CR. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

#include <iconv.h>

enum {
	ROW_BYTES_LIMIT = 16 << 20
};

enum input_status {
	INPUT_GOT,
	INPUT_END,
	INPUT_WAIT, /* the stage before has not sent it yet */
	INPUT_ERROR
};

/* How long to wait for the stage before, if not a number of milliseconds. */
enum {
	WAIT_FOREVER = -1,
	WAIT_NEVER = 0
};

struct line {
	const char *text;
	size_t length; /* without its ending, */
	size_t ending; /* which follows it in this many bytes */
	size_t number;
};

/* Set the first three, and leave the rest zero. */
struct input {
	const char *source;
	int descriptor; /* or -1 */
	struct {
		const char *bytes;
		size_t length;
	} memory; /* what is read if there is no descriptor */

	struct buffer text, undecoded;
	size_t taken, searched; /* bytes of `text` that were handed on, and then those known to hold no line end */
	size_t lines;
	bool started, ended, after_cr, is_preview;
	bool is_spent; /* the last line, or the search for one, ran into the end */
	bool has_byte_order_mark;
	iconv_t from_utf16;
};

void input_release(struct input *input);

/* The line is valid until the next call. */
MUST_USE enum input_status input_line(struct input *input, int wait, struct line *line, struct error *error);

/* Reads more, without handing it on. */
MUST_USE enum input_status input_fill(struct input *input, int wait, struct error *error);

/* The lines with text that are still to come; NOT_FOUND unless the end is near and has arrived. It never waits. */
size_t input_lines_left(struct input *input);

/* The lines that have arrived, to be read without using them up. Valid until the input is next used. */
struct input input_preview(const struct input *input);
