#include "run/journal.h"

#include "base/file.h"
#include "base/map.h"
#include "base/memory.h"
#include "run/journal_entry.h"

#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#define FORMAT_NAME "hone journal "
#define FORMAT FORMAT_NAME "1"
static const char FIRST_LINE[] = FORMAT "\n";

struct journal {
	const char *path;
	FILE *file;
	struct buffer unwritten;
	bool has_failed;

	struct map keys, ids;
	off_t *offsets; /* of each key's last entry */
	size_t capacity;

	char *line;
	size_t line_capacity;
	struct trial entry;
};

void journal_close(struct journal *journal)
{
	if (!journal)
		return;
	if (journal->file)
		fclose(journal->file);
	buffer_release(&journal->unwritten);
	map_release(&journal->keys);
	map_release(&journal->ids);
	trial_release(&journal->entry);
	free(journal->offsets);
	free(journal->line);
	free(journal);
}

/* Sets *end to 0 for a journal that was cut off before its first line was whole. */
static bool read_first_line(const struct journal *journal, off_t *end, struct error *error)
{
	char line[sizeof(FIRST_LINE)] = "";
	const size_t length = fread(line, 1, strlen(FIRST_LINE), journal->file);

	*end = length == strlen(FIRST_LINE) ? (off_t)length : 0;
	if (memcmp(line, FIRST_LINE, length) == 0)
		return true;
	if (strcmp(line, FORMAT "\r") == 0)
		return FAIL(error, "%s, line 1: it has been saved with CRLF line ends; change them back to LF",
			    journal->path);
	if (strncmp(line, FORMAT_NAME, strlen(FORMAT_NAME)) == 0)
		return FAIL(error, "%s: this hone cannot read that version of journal; use the hone that wrote it",
			    journal->path);
	return FAIL(error, "%s, line 1: not a journal; give --journal a file of its own", journal->path);
}

static void index_entry(struct journal *journal, off_t offset)
{
	const size_t index = map_add(&journal->keys, journal->entry.key, journal->keys.count);

	journal->offsets = memory_reserve(journal->offsets, &journal->capacity, index + 1, sizeof(off_t));
	journal->offsets[index] = offset;
	map_add(&journal->ids, journal->entry.id, index);
}

/* Moves *end past the last good entry. */
static bool read_entries(struct journal *journal, off_t *end, struct error *error)
{
	size_t number = 2, damaged = 0;

	for (ssize_t length; (length = getline(&journal->line, &journal->line_capacity, journal->file)) > 0; number++) {
		if (damaged)
			return FAIL(error,
				    "%s, line %zu: the entry is damaged; delete that line to have its trial run again",
				    journal->path, damaged);
		if (journal_entry_parse(journal->line, (size_t)length, &journal->entry)) {
			index_entry(journal, *end);
			*end += length;
		} else {
			damaged = number;
		}
	}
	return feof(journal->file) || FAIL_SYSTEM(error, "cannot read %s", journal->path);
}

static bool open_file(struct journal *journal, enum journal_use use, struct error *error)
{
	struct stat status;

	journal->file = fopen(journal->path, use == JOURNAL_ADD ? "a+e" : "re");
	if (!journal->file || fstat(fileno(journal->file), &status) != 0)
		return FAIL_SYSTEM(error, "cannot open %s", journal->path);
	if (!S_ISREG(status.st_mode))
		return FAIL(error, "%s: a journal must be an ordinary file", journal->path);
	return use == JOURNAL_READ || file_lock(fileno(journal->file), LOCK_REFUSE, journal->path, error);
}

static bool prepare_to_add(struct journal *journal, off_t end, struct error *error)
{
	char last = '\0';

	if (ftruncate(fileno(journal->file), end) != 0 || (end && pread(fileno(journal->file), &last, 1, end - 1) != 1))
		return FAIL_SYSTEM(error, "cannot write to %s", journal->path);
	if (last == '\n')
		return true;
	buffer_add_text(&journal->unwritten, end ? "\n" : FIRST_LINE); /* an editor may drop the last line feed */
	return journal_sync(journal, error) && file_sync_folder(journal->path, error);
}

struct journal *journal_open(const char *path, enum journal_use use, struct error *error)
{
	struct journal *journal = memory_new(1, sizeof(*journal));
	off_t end;

	journal->path = path;
	if (open_file(journal, use, error) && read_first_line(journal, &end, error) &&
	    read_entries(journal, &end, error) && (use == JOURNAL_READ || prepare_to_add(journal, end, error)))
		return journal;
	journal_close(journal);
	return NULL;
}

size_t journal_count(const struct journal *journal)
{
	return journal->keys.count;
}

size_t journal_find(const struct journal *journal, uint64_t key)
{
	return map_find(&journal->keys, key);
}

bool journal_has_id(const struct journal *journal, uint64_t id)
{
	return map_find(&journal->ids, id) != NOT_FOUND;
}

const struct trial *journal_get(struct journal *journal, size_t index, struct error *error)
{
	ssize_t length = -1;

	if (fseeko(journal->file, journal->offsets[index], SEEK_SET) == 0)
		length = getline(&journal->line, &journal->line_capacity, journal->file);
	if (length > 0 && journal_entry_parse(journal->line, (size_t)length, &journal->entry))
		return &journal->entry;
	error_set(error, "%s was changed while it was in use; run this again", journal->path);
	return NULL;
}

void journal_add(struct journal *journal, const struct trial *trial, const struct header *header)
{
	if (!journal->has_failed)
		journal_entry_format(trial, header, &journal->unwritten);
}

bool journal_sync(struct journal *journal, struct error *error)
{
	const int descriptor = fileno(journal->file);
	const size_t length = journal->unwritten.length;

	if (!length)
		return true;
	journal->unwritten.length = 0;
	journal->has_failed = !file_write_all(descriptor, journal->unwritten.bytes, length, journal->path, error) ||
			      !(fdatasync(descriptor) == 0 || FAIL_SYSTEM(error, "cannot write to %s", journal->path));
	return !journal->has_failed;
}

bool journal_is_whole(const struct journal *journal)
{
	return !journal->has_failed;
}
