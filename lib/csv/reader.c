#include "csv/reader.h"

#include "csv/columns.h"
#include "csv/sheet.h"

#include <fcntl.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

struct part {
	const char *path; /* NULL where the input is borrowed */
	struct input input;
	struct sheet *sheet; /* NULL while it is closed */
	size_t *located;     /* where the union's columns stand in it */
};

struct reader {
	struct arena *arena;
	bool is_exact;
	struct header header;
	struct part *parts;
	size_t count;
	size_t reading, delivered; /* the parts that the next row and the last come from */
	const char **cells;
};

static struct reader *reader_create(size_t count)
{
	struct arena *arena = arena_create();
	struct reader *reader = ARENA_NEW(arena, struct reader, 1);

	reader->arena = arena;
	reader->parts = ARENA_NEW(arena, struct part, count);
	reader->count = count;
	return reader;
}

static void close_part(struct part *part)
{
	if (part->path && part->sheet)
		close(part->input.descriptor);
	sheet_close(part->sheet);
	part->sheet = NULL;
}

void reader_close(struct reader *reader)
{
	if (!reader)
		return;
	for (size_t i = 0; i < reader->count; i++)
		close_part(&reader->parts[i]);
	arena_free(reader->arena);
}

static bool open_part(const struct reader *reader, struct part *part, struct error *error)
{
	if (part->path && (part->input.descriptor = open(part->path, O_RDONLY | O_CLOEXEC)) < 0)
		return FAIL_SYSTEM(error, "cannot open %s", part->path);
	part->sheet = sheet_open(part->input, reader->is_exact, error);
	if (!part->sheet && part->path)
		close(part->input.descriptor);
	return part->sheet;
}

static bool can_reopen(const struct part *part)
{
	struct stat status;

	return part->path && fstat(part->input.descriptor, &status) == 0 && S_ISREG(status.st_mode);
}

/* Later files are closed until their turn, so that there may be thousands. */
static struct reader *start(struct reader *reader, struct error *error)
{
	for (size_t i = 0; i < reader->count; i++) {
		struct part *part = &reader->parts[i];

		if (!open_part(reader, part, error)) {
			reader_close(reader);
			return NULL;
		}
		reader->header = columns_unite(reader->arena, &reader->header, sheet_header(part->sheet));
		if (i > 0 && can_reopen(part))
			close_part(part);
	}
	reader->cells = ARENA_NEW(reader->arena, const char *, reader->header.count);
	return reader;
}

static struct part part_at(struct arena *arena, const char *path)
{
	if (!strcmp(path, "-"))
		return (struct part){ .input = { .source = "stdin", .descriptor = STDIN_FILENO } };
	path = arena_text(arena, path);
	return (struct part){ .path = path, .input.source = path };
}

struct reader *reader_open_all(const char *const *paths, size_t count, struct error *error)
{
	struct reader *reader = reader_create(size_max(count, 1));

	for (size_t i = 0; i < reader->count; i++)
		reader->parts[i] = part_at(reader->arena, count ? paths[i] : "-");
	return start(reader, error);
}

struct reader *reader_open(const char *path, struct error *error)
{
	return reader_open_all(&path, 1, error);
}

struct reader *reader_open_exact(const char *path, struct error *error)
{
	struct reader *reader = reader_create(1);

	reader->is_exact = true;
	reader->parts[0] = part_at(reader->arena, path);
	return start(reader, error);
}

static struct reader *open_borrowed(struct input input, struct error *error)
{
	struct reader *reader = reader_create(1);

	input.source = arena_text(reader->arena, input.source);
	reader->parts[0].input = input;
	return start(reader, error);
}

struct reader *reader_open_descriptor(int descriptor, const char *source, struct error *error)
{
	return open_borrowed((struct input){ .source = source, .descriptor = descriptor }, error);
}

struct reader *reader_open_text(const char *text, size_t length, const char *source, struct error *error)
{
	return open_borrowed((struct input){ .source = source, .descriptor = -1, .memory = { text, length } }, error);
}

const struct header *reader_header(const struct reader *reader)
{
	return &reader->header;
}

static enum input_status advance(struct reader *reader, int wait, struct error *error)
{
	for (; reader->reading < reader->count; reader->reading++) {
		struct part *part = &reader->parts[reader->reading];

		if (!part->sheet && !open_part(reader, part, error))
			return INPUT_ERROR;

		const enum input_status status = sheet_advance(part->sheet, wait, error);

		if (status != INPUT_END)
			return status;
		if (reader->reading != reader->delivered)
			close_part(part);
	}
	return INPUT_END;
}

enum read_status reader_next(struct reader *reader, struct row *row, struct error *error)
{
	const enum input_status status = advance(reader, WAIT_FOREVER, error);

	if (status != INPUT_GOT)
		return status == INPUT_END ? READ_END : READ_ERROR;
	if (reader->delivered != reader->reading)
		close_part(&reader->parts[reader->delivered]);
	reader->delivered = reader->reading;

	struct part *part = &reader->parts[reader->reading];

	*row = sheet_take(part->sheet);
	if (reader->count == 1) {
		row->header = &reader->header;
		return READ_ROW;
	}
	if (!part->located)
		part->located = columns_locate(reader->arena, &reader->header, row->header);
	*row = columns_arrange(&reader->header, part->located, row, reader->cells);
	return READ_ROW;
}

bool reader_ready_within(struct reader *reader, int milliseconds)
{
	struct error met_again_when_read;

	return advance(reader, milliseconds, &met_again_when_read) != INPUT_WAIT;
}

bool reader_ready(struct reader *reader)
{
	return reader_ready_within(reader, WAIT_NEVER);
}

size_t reader_rows_left(struct reader *reader)
{
	if (reader->reading == reader->count)
		return 0;

	struct sheet *sheet = reader->parts[reader->reading].sheet;

	return sheet && reader->reading == reader->count - 1 ? sheet_rows_left(sheet) : NOT_FOUND;
}

int reader_descriptor(const struct reader *reader)
{
	return reader->reading < reader->count ? reader->parts[reader->reading].input.descriptor : -1;
}

bool reader_was_cut(const struct reader *reader)
{
	const struct sheet *sheet = reader->reading < reader->count ? reader->parts[reader->reading].sheet : NULL;

	return sheet && sheet_is_spent(sheet);
}

size_t reader_file(const struct reader *reader)
{
	return reader->delivered;
}

bool reader_file_has(const struct reader *reader, size_t file, size_t column)
{
	const size_t *located = reader->parts[file].located;

	return !located || located[column] != NOT_FOUND;
}
