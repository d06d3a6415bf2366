/* Any bytes give a journal or a message, and one that opens can be listed, and added to without loss. */
#include "base/file.h"
#include "fuzz/fuzz.h"
#include "run/journal.h"
#include "run/run.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>
#include <unistd.h>
#include <zlib.h>

/* A line that starts so is given its right checksum; the others stand for damage. */
static const char UNSEALED[] = "........";

static void seal(struct buffer *text)
{
	const size_t digits = strlen(UNSEALED);
	char *const end = text->bytes + text->length, checksum[sizeof(UNSEALED)];

	for (char *line = text->bytes, *next; (next = memchr(line, '\n', (size_t)(end - line))); line = next + 1) {
		if (strncmp(line, UNSEALED, digits) != 0)
			continue;
		snprintf(checksum, sizeof(checksum), "%08" PRIx32,
			 (uint32_t)crc32_z(0, (const Bytef *)line + digits, (size_t)(next - line) - digits));
		memcpy(line, checksum, digits);
	}
}

static void check_listing(const char *path)
{
	struct error error;
	const struct run_settings settings = { .journal_path = path, .output = file_open_scratch(&error) };

	fuzz_require(settings.output >= 0 && run_list_finished(&settings, &error), error.message);
	close(settings.output);
}

/* Adds a trial, closes the journal, and finds it there beside all that it had. */
static void check_adding(struct journal *journal, const char *path)
{
	const struct header header = { .count = 1, .names = (const char *const[]){ "x" } };
	struct trial trial = { .id = 1, .key = 1, .status = TRIAL_OK };
	const size_t count = journal_count(journal) + (journal_find(journal, trial.key) == NOT_FOUND);
	struct error error;

	fields_add_text(&trial.point, "0.5");
	journal_add(journal, &trial, &header);
	fuzz_require(journal_sync(journal, &error), error.message);
	journal_close(journal);
	journal = journal_open(path, JOURNAL_READ, &error);
	fuzz_require(journal, error.message);
	fuzz_require(journal_count(journal) == count && journal_has_id(journal, trial.id), "no entry is lost");
	journal_close(journal);
	trial_release(&trial);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	struct buffer text = { 0 };
	struct error error;

	buffer_add(&text, bytes, length);
	seal(&text);

	const char *path = fuzz_file(text.bytes, text.length);
	struct journal *journal = journal_open(path, JOURNAL_ADD, &error);

	if (journal) {
		check_listing(path);
		check_adding(journal, path);
	}
	buffer_release(&text);
	return 0;
}
