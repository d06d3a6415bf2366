#include "csv/spool.h"

#include "base/buffer.h"
#include "base/file.h"
#include "base/memory.h"

#include <stdlib.h>
#include <string.h>
#include <unistd.h>

enum {
	MEMORY_BYTES = 1 << 21,
	WINDOW_BYTES = 1 << 13 /* dozens of rows for a reader that goes in order, and cheap for one that jumps */
};

/* What stands before a row's cells, each of which ends with a NUL. */
struct entry {
	const char *source;
	size_t line;
	uint32_t file, bytes;
};

struct spool {
	const struct header *header;
	int descriptor; /* -1 until it is needed */
	bool is_disk_full;
	size_t on_disk;
	struct buffer recent; /* what follows those bytes */
	struct buffer window; /* a copy of some of them, */
	size_t window_start;  /* from here on */
	const char **cells;
};

struct spool *spool_create(const struct header *header)
{
	struct spool *spool = memory_new(1, sizeof(*spool));

	spool->header = header;
	spool->descriptor = -1;
	spool->cells = memory_new(header->count, sizeof(*spool->cells));
	return spool;
}

void spool_free(struct spool *spool)
{
	if (!spool)
		return;
	if (spool->descriptor >= 0)
		close(spool->descriptor);
	buffer_release(&spool->recent);
	buffer_release(&spool->window);
	free(spool->cells);
	free(spool);
}

size_t spool_end(const struct spool *spool)
{
	return spool->on_disk + spool->recent.length;
}

static void spill(struct spool *spool)
{
	struct error harmless;

	if (spool->descriptor < 0)
		spool->descriptor = file_open_scratch(&harmless);
	spool->is_disk_full = spool->descriptor < 0 || !file_write_all(spool->descriptor, spool->recent.bytes,
								       spool->recent.length, "scratch", &harmless);
	if (spool->is_disk_full)
		return;
	spool->on_disk += spool->recent.length;
	buffer_clear(&spool->recent);
}

void spool_add(struct spool *spool, const struct row *row, size_t file)
{
	struct buffer *recent = &spool->recent;
	struct entry entry = { row->source, row->line, (uint32_t)file, 0 };
	const size_t start = recent->length;

	buffer_add(recent, &entry, sizeof(entry));
	for (size_t i = 0; i < spool->header->count; i++)
		buffer_add(recent, row->cells[i], strlen(row->cells[i]) + 1);
	entry.bytes = (uint32_t)(recent->length - start);
	memcpy(recent->bytes + start, &entry, sizeof(entry));
	if (recent->length >= MEMORY_BYTES && !spool->is_disk_full)
		spill(spool);
}

static const char *fetch(struct spool *spool, size_t place, size_t bytes, struct error *error)
{
	struct buffer *window = &spool->window;

	if (place >= spool->on_disk)
		return spool->recent.bytes + (place - spool->on_disk);
	if (place >= spool->window_start && place + bytes <= spool->window_start + window->length)
		return window->bytes + (place - spool->window_start);

	const size_t wanted = size_min(size_max(bytes, WINDOW_BYTES), spool->on_disk - place);

	buffer_clear(window);
	if (pread(spool->descriptor, buffer_reserve(window, wanted), wanted, (off_t)place) != (ssize_t)wanted) {
		error_set_system(error, "cannot read the scratch file");
		return NULL;
	}
	buffer_advance(window, wanted);
	spool->window_start = place;
	return window->bytes;
}

bool spool_read(struct spool *spool, size_t *place, struct row *row, size_t *file, struct error *error)
{
	struct entry entry;
	const char *text = fetch(spool, *place, sizeof(entry), error);

	if (!text)
		return false;
	memcpy(&entry, text, sizeof(entry));
	text = fetch(spool, *place, entry.bytes, error);
	if (!text)
		return false;
	text += sizeof(entry);
	for (size_t i = 0; i < spool->header->count; i++) {
		spool->cells[i] = text;
		text += strlen(text) + 1;
	}
	*row = (struct row){ spool->header, entry.source, entry.line, spool->cells };
	*file = entry.file;
	*place += entry.bytes;
	return true;
}
