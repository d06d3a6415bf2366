#include "csv/writer.h"

#include "base/file.h"
#include "base/memory.h"
#include "csv/number.h"

#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
	FLUSH_BYTES = 1 << 16
};

struct writer {
	struct buffer own, *text;
	int descriptor; /* -1 for a buffer */
	char *name;
	bool is_pipe, failed;
	size_t cells;	  /* in the row so far, */
	size_t row_start; /* which starts here in the text, if there are any */
	struct error fault;
};

struct writer *writer_open_buffer(struct buffer *buffer)
{
	struct writer *writer = memory_new(1, sizeof(*writer));

	writer->descriptor = -1;
	writer->text = buffer ? buffer : &writer->own;
	buffer_add(writer->text, "", 0);
	return writer;
}

struct writer *writer_open(int descriptor, const char *name)
{
	struct writer *writer = writer_open_buffer(NULL);
	struct stat status;

	writer->descriptor = descriptor;
	writer->name = memcpy(memory_new(strlen(name) + 1, 1), name, strlen(name) + 1);
	writer->is_pipe = fstat(descriptor, &status) == 0 && S_ISFIFO(status.st_mode);
	return writer;
}

struct writer *writer_open_stdout(void)
{
	return writer_open(STDOUT_FILENO, "stdout");
}

/* As many whole rows as a pipe takes in one piece, or else the first row alone. */
static size_t atomic_length(const char *rows, size_t length)
{
	if (length <= PIPE_BUF)
		return length;

	const char *last_end = memrchr(rows, '\n', PIPE_BUF);
	size_t whole = 0;
	bool is_quoted = false;

	if (last_end && !memchr(rows, '"', PIPE_BUF))
		return (size_t)(last_end - rows) + 1;
	for (size_t i = 0; i < length && (i < PIPE_BUF || !whole); i++) {
		is_quoted ^= rows[i] == '"';
		if (rows[i] == '\n' && !is_quoted)
			whole = i + 1;
	}
	return whole ? whole : length;
}

/* A longer write to a full pipe could be cut in mid-number if this process is killed. */
static void send_rows(struct writer *writer, const char *rows, size_t length)
{
	for (size_t piece; length && !writer->failed; rows += piece, length -= piece) {
		piece = writer->is_pipe ? atomic_length(rows, length) : length;
		writer->failed = !file_write_all(writer->descriptor, rows, piece, writer->name, &writer->fault);
	}
}

static void send_held(struct writer *writer)
{
	struct buffer *text = writer->text;
	const size_t whole = writer->cells ? writer->row_start : text->length;

	if (writer->descriptor < 0)
		return;
	send_rows(writer, text->bytes, whole);
	text->length -= whole;
	memmove(text->bytes, text->bytes + whole, text->length + 1);
	writer->row_start = 0;
}

/* Room for a cell, after its comma. The caller sets the text's length. */
static char *start_cell(struct writer *writer, size_t room)
{
	struct buffer *text = writer->text;
	char *at =
		text->length + room + 1 < text->capacity ? text->bytes + text->length : buffer_reserve(text, room + 1);

	if (writer->cells++)
		*at++ = ',';
	else
		writer->row_start = text->length;
	return at;
}

static void end_cell(struct writer *writer, char *end)
{
	*end = '\0';
	writer->text->length = (size_t)(end - writer->text->bytes);
}

static void write_quoted(struct writer *writer, const char *text)
{
	char *at = start_cell(writer, 2 * strlen(text) + 2);

	*at++ = '"';
	for (; *text; text++) {
		if (*text == '"')
			*at++ = '"';
		*at++ = *text;
	}
	*at++ = '"';
	end_cell(writer, at);
}

void writer_text(struct writer *writer, const char *text)
{
	/* Besides what CSV demands, whatever the reader could take for a separator, padding, a comment or a BOM. */
	const size_t length = strcspn(text, ",\"\r\n;\t");
	const bool is_padded = length && (text[0] == ' ' || text[length - 1] == ' ');
	const bool has_mark = text[0] == '\xef' && text[1] == '\xbb';

	if (text[length] || is_padded || (!writer->cells && (text[0] == '#' || has_mark)))
		write_quoted(writer, text);
	else
		end_cell(writer, mempcpy(start_cell(writer, length), text, length));
}

void writer_number(struct writer *writer, double value)
{
	char *at = start_cell(writer, NUMBER_TEXT_SIZE);

	end_cell(writer, at + number_format(value, at));
}

void writer_end_row(struct writer *writer)
{
	struct buffer *text = writer->text;

	/* Nothing but commas would be read as a blank row, and passed over. */
	if (writer->cells && text->length - writer->row_start == writer->cells - 1) {
		buffer_add_text(text, ",,");
		memset(text->bytes + writer->row_start, '"', 2);
	}
	buffer_add(text, "\n", 1);
	writer->cells = 0;
	if (text->length >= FLUSH_BYTES)
		send_held(writer);
}

void writer_row(struct writer *writer, const char *const *cells, size_t count)
{
	for (size_t i = 0; i < count; i++)
		writer_text(writer, cells[i]);
	writer_end_row(writer);
}

void writer_rows(struct writer *writer, const struct buffer *rows)
{
	if (writer->descriptor < 0 || writer->text->length + rows->length < FLUSH_BYTES) {
		buffer_add(writer->text, rows->bytes, rows->length);
		return;
	}
	send_held(writer);
	send_rows(writer, rows->bytes, rows->length);
}

bool writer_ok(const struct writer *writer)
{
	return !writer->failed;
}

bool writer_flush(struct writer *writer, struct error *error)
{
	send_held(writer);
	if (writer->failed)
		*error = writer->fault;
	return !writer->failed;
}

bool writer_close(struct writer *writer, bool ok, struct error *error)
{
	struct error later;

	if (!writer)
		return ok;
	if (writer->cells)
		end_cell(writer, writer->text->bytes + writer->row_start);
	writer->cells = 0;
	ok = writer_flush(writer, ok ? error : &later) && ok;
	buffer_release(&writer->own);
	free(writer->name);
	free(writer);
	return ok;
}
