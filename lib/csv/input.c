#include "csv/input.h"

#include <errno.h>
#include <poll.h>
#include <string.h>
#include <unistd.h>

enum {
	READ_BYTES = 1 << 16,
	COUNTED_BYTES = 1 << 20 /* the most that is read ahead to count lines */
};

static const char utf8_mark[] = "\xef\xbb\xbf";

void input_release(struct input *input)
{
	if (input->from_utf16)
		iconv_close(input->from_utf16);
	buffer_release(&input->text);
	buffer_release(&input->undecoded);
}

struct input input_preview(const struct input *input)
{
	struct input preview = *input;

	preview.is_preview = true;
	return preview;
}

static enum input_status read_memory(struct input *input, struct buffer *into)
{
	const size_t length = size_min(input->memory.length, READ_BYTES);

	buffer_add(into, input->memory.bytes, length);
	if (!length)
		return INPUT_END;
	input->memory.bytes += length;
	input->memory.length -= length;
	return INPUT_GOT;
}

static enum input_status read_descriptor(struct input *input, int wait, struct buffer *into, struct error *error)
{
	for (;;) {
		struct pollfd watch = { .fd = input->descriptor, .events = POLLIN };
		const int ready = poll(&watch, 1, wait);

		if (ready == 0)
			return INPUT_WAIT;

		const ssize_t got = ready < 0 ? -1 : read(watch.fd, buffer_reserve(into, READ_BYTES), READ_BYTES);

		if (got >= 0) {
			buffer_advance(into, (size_t)got);
			return got ? INPUT_GOT : INPUT_END;
		}
		if (errno != EINTR && errno != EAGAIN) {
			error_set_system(error, "cannot read %s", input->source);
			return INPUT_ERROR;
		}
	}
}

static void drop_front(struct buffer *buffer, size_t count)
{
	if (!count)
		return;
	buffer->length -= count;
	memmove(buffer->bytes, buffer->bytes + count, buffer->length + 1);
}

static bool open_converter(iconv_t *converter, const char *to, const char *from, struct error *error)
{
	iconv_t opened = iconv_open(to, from);

	if ((intptr_t)opened == -1)
		return FAIL_SYSTEM(error, "cannot convert from %s", from);
	*converter = opened;
	return true;
}

/* Looks for a byte-order mark, once enough has arrived to tell. */
static bool start(struct input *input, struct error *error)
{
	struct buffer *first = &input->undecoded;
	const bool is_utf16 = !strncmp(first->bytes, "\xff\xfe", 2) || !strncmp(first->bytes, "\xfe\xff", 2);
	const bool is_utf8 = !strncmp(first->bytes, utf8_mark, strlen(utf8_mark));

	if (first->length < strlen(utf8_mark) && first->bytes[0] & 0x80 && !input->ended)
		return true;
	input->started = true;
	input->has_byte_order_mark = is_utf16 || is_utf8;
	if (is_utf16)
		return open_converter(&input->from_utf16, "UTF-8", "UTF-16", error);
	drop_front(first, is_utf8 ? strlen(utf8_mark) : 0);
	buffer_add(&input->text, first->bytes, first->length);
	buffer_release(first);
	return true;
}

static bool decode(struct input *input, struct error *error)
{
	const size_t room = 2 * input->undecoded.length;
	size_t left = input->undecoded.length, spare = room;
	char *from = input->undecoded.bytes, *to = buffer_reserve(&input->text, room);
	const bool is_valid =
		iconv(input->from_utf16, &from, &left, &to, &spare) != SIZE_MAX || (errno == EINVAL && !input->ended);

	buffer_advance(&input->text, room - spare);
	drop_front(&input->undecoded, input->undecoded.length - left);
	return is_valid || FAIL(error, "%s: its UTF-16 text is damaged; save it again as CSV UTF-8", input->source);
}

enum input_status input_fill(struct input *input, int wait, struct error *error)
{
	if (input->ended)
		return INPUT_END;
	if (input->is_preview)
		return INPUT_WAIT;
	buffer_add(&input->text, "", 0);
	drop_front(&input->text, input->taken);
	input->taken = 0;

	struct buffer *into = input->started && !input->from_utf16 ? &input->text : &input->undecoded;
	const enum input_status status =
		input->descriptor < 0 ? read_memory(input, into) : read_descriptor(input, wait, into, error);

	if (status == INPUT_WAIT || status == INPUT_ERROR)
		return status;
	input->ended = status == INPUT_END;
	if (!input->started && !start(input, error))
		return INPUT_ERROR;
	return input->from_utf16 && !decode(input, error) ? INPUT_ERROR : status;
}

static bool is_ascii(const struct line *line)
{
	unsigned char bits = 0;

	for (size_t i = 0; i < line->length; i++)
		bits |= (unsigned char)line->text[i];
	return bits < 0x80;
}

static bool check_utf8(const struct input *input, const struct line *line, struct error *error)
{
	iconv_t checker;
	char *from = (char *)line->text;
	size_t left = line->length;
	bool is_valid = true;

	if (!open_converter(&checker, "WCHAR_T", "UTF-8", error))
		return false;
	while (left && is_valid) {
		wchar_t wide[256];
		char *to = (char *)wide;
		size_t spare = sizeof(wide);

		is_valid = iconv(checker, &from, &left, &to, &spare) != SIZE_MAX || errno == E2BIG;
	}
	iconv_close(checker);
	return is_valid || FAIL(error, "%s, line %zu: the text is not UTF-8 (byte %zu is 0x%02X); save it as CSV UTF-8",
				input->source, line->number, line->length - left + 1, (unsigned char)*from);
}

/* Takes the `searched` bytes as a line. */
static bool take_line(struct input *input, struct line *line, struct error *error)
{
	const char *text = input->text.bytes + input->taken, *end = text + input->searched;
	const bool is_last = end == input->text.bytes + input->text.length;
	/* The LF of a CRLF that arrived in two parts. */
	const bool is_remnant = input->after_cr && text[0] == '\n';

	*line = (struct line){ .text = text, .length = input->searched, .number = input->lines + !is_remnant };
	if (!is_last && !*end)
		return FAIL(error,
			    "%s, line %zu: a zero byte, so this is a workbook or other binary file; "
			    "save it as CSV UTF-8",
			    input->source, line->number);
	if (!is_ascii(line) && !check_utf8(input, line, error))
		return false;
	if (!is_last)
		line->ending = end[0] == '\r' && end[1] == '\n' ? 2 : 1;
	input->after_cr = end[0] == '\r' && line->ending == 1;
	input->lines = line->number;
	input->taken += line->length + line->ending;
	input->searched = 0;
	return true;
}

enum input_status input_line(struct input *input, int wait, struct line *line, struct error *error)
{
	for (;;) {
		const size_t held = input->text.length - input->taken;

		if (input->searched < held)
			input->searched += strcspn(input->text.bytes + input->taken + input->searched, "\r\n");
		if (input->searched > ROW_BYTES_LIMIT) {
			error_set(error, "%s, line %zu: longer than the limit of %d MB for a row; is this a table?",
				  input->source, input->lines + 1, ROW_BYTES_LIMIT >> 20);
			return INPUT_ERROR;
		}
		input->is_spent = input->ended && input->searched == held;
		if (input->searched < held || (held && input->ended))
			return take_line(input, line, error) ? INPUT_GOT : INPUT_ERROR;
		if (input->ended)
			return INPUT_END;

		const enum input_status status = input_fill(input, wait, error);

		if (status == INPUT_WAIT || status == INPUT_ERROR)
			return status;
	}
}

size_t input_lines_left(struct input *input)
{
	struct error met_again_when_read;
	struct line line;
	size_t count = 0;

	while (input->text.length - input->taken < COUNTED_BYTES &&
	       input_fill(input, WAIT_NEVER, &met_again_when_read) == INPUT_GOT)
		continue;
	if (!input->ended)
		return NOT_FOUND;
	for (struct input rest = input_preview(input);
	     input_line(&rest, WAIT_NEVER, &line, &met_again_when_read) == INPUT_GOT;)
		count += line.length > 0;
	return count;
}
