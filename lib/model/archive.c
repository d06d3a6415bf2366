#include "model/archive.h"

#include "base/memory.h"
#include "csv/number.h"
#include "csv/reader.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

enum {
	PIECE_BYTES = 16000, /* a long value goes on in further rows, each short enough for any CSV reader */
	HASH_DIGITS = 16
};

static const char *const NAMES[] = { "hone model", "value" };
static const char GOES_ON[] = "+", UNKNOWN[] = "?", CHECKSUM[] = "checksum", HEX[] = "0123456789abcdef";

struct archive {
	struct writer *writer;
	struct reader *reader;
	struct arena *arena;
	struct error *error;
	struct row row; /* the next one to be taken */
	size_t line;	/* of the last value taken */
	bool ended, sound;
	uLong checksum;
	struct buffer value;
};

/* Carriage returns do not count, so that a model outlives a change of line ends, as by git or mail. */
static void add_to_checksum(struct archive *archive, const char *key, const char *value)
{
	archive->checksum = crc32_z(archive->checksum, (const Bytef *)key, strlen(key));
	for (size_t length; (length = strcspn(value += strspn(value, "\r"), "\r")); value += length)
		archive->checksum = crc32_z(archive->checksum, (const Bytef *)value, length);
}

static void put(struct archive *archive, const char *key)
{
	char *rest = archive->value.bytes, *const end = rest + archive->value.length;

	do {
		char *cut = rest + size_min(PIECE_BYTES, (size_t)(end - rest));

		while ((*cut & 0xc0) == 0x80) /* not within a UTF-8 character */
			cut--;

		const char kept = *cut;

		*cut = '\0';
		writer_row(archive->writer, (const char *const[]){ key, rest }, 2);
		add_to_checksum(archive, key, rest);
		*cut = kept;
		rest = cut;
		key = GOES_ON;
	} while (rest < end);
}

static void advance(struct archive *archive)
{
	const enum read_status status = reader_next(archive->reader, &archive->row, archive->error);

	archive->ended = status != READ_ROW;
	if (status == READ_ERROR) {
		const struct error cause = *archive->error;

		error_set(archive->error, "%s; the model is cut short or damaged, so train it again", cause.message);
		archive->sound = false;
	}
}

void archive_reject(struct archive *archive, const char *cause)
{
	if (archive->sound)
		error_set(archive->error, "%s, line %zu: %s; train the model again",
			  reader_header(archive->reader)->source, archive->line, cause);
	archive->sound = false;
}

/* Leaves the key's whole value in the buffer. */
static bool take(struct archive *archive, const char *key)
{
	buffer_clear(&archive->value);
	archive->line = archive->ended ? archive->line : archive->row.line;
	if (archive->ended)
		archive_reject(archive, "the model is cut short");
	else if (strcmp(archive->row.cells[0], key) != 0)
		archive_reject(archive,
			       arena_format(archive->arena, "the model is damaged: '%s' should come here", key));
	for (; archive->sound && !archive->ended && strcmp(archive->row.cells[0], key) == 0; key = GOES_ON) {
		buffer_add_text(&archive->value, archive->row.cells[1]);
		add_to_checksum(archive, key, archive->row.cells[1]);
		advance(archive);
	}
	return archive->sound;
}

struct archive *archive_write(struct writer *writer)
{
	struct archive *archive = memory_new(1, sizeof(*archive));

	*archive = (struct archive){ .writer = writer, .sound = true };
	writer_row(writer, NAMES, COUNT_OF(NAMES));
	return archive;
}

struct archive *archive_read(struct arena *arena, const char *path, struct error *error)
{
	struct reader *reader = reader_open_exact(path, error);

	if (!reader)
		return NULL;

	const struct header *header = reader_header(reader);

	if (header->count != COUNT_OF(NAMES) || strcmp(header->names[0], NAMES[0]) != 0) {
		error_set(
			error,
			"%s, line 1: this is not a hone model, or a spreadsheet has changed it; 'hone train' makes one",
			header->source);
		reader_close(reader);
		return NULL;
	}

	struct archive *archive = memory_new(1, sizeof(*archive));

	*archive = (struct archive){ .reader = reader, .arena = arena, .error = error, .line = 1, .sound = true };
	advance(archive);
	return archive;
}

bool archive_close(struct archive *archive)
{
	const size_t expected = archive->checksum;
	size_t checksum = expected;

	archive_count(archive, CHECKSUM, &checksum, UINT32_MAX);
	if (archive->reader && (checksum != expected || !archive->ended))
		archive_reject(archive, "the model is damaged or was edited: its checksum does not match");

	const bool sound = archive->sound;

	reader_close(archive->reader);
	buffer_release(&archive->value);
	free(archive);
	return sound;
}

bool archive_is_reading(const struct archive *archive)
{
	return archive->reader;
}

bool archive_is_sound(const struct archive *archive)
{
	return archive->sound;
}

void archive_text(struct archive *archive, const char *key, const char **text)
{
	if (archive->reader) {
		*text = take(archive, key) ? arena_text(archive->arena, archive->value.bytes) : "";
		return;
	}
	buffer_clear(&archive->value);
	buffer_add_text(&archive->value, *text);
	put(archive, key);
}

static struct numbers parse_numbers(struct archive *archive)
{
	char *rest = archive->value.bytes;
	size_t count = *rest != '\0';

	for (const char *at = rest; *at; at++)
		count += *at == ' ';

	double *items = arena_doubles(archive->arena, count);

	for (size_t i = 0; i < count; i++) {
		const char *text = strsep(&rest, " ");

		items[i] = NAN;
		if (!number_parse(text, &items[i]) && strcmp(text, UNKNOWN) != 0)
			archive_reject(archive, "the model is damaged: this is not a list of numbers");
	}
	return (struct numbers){ items, archive->sound ? count : 0 };
}

void archive_numbers(struct archive *archive, const char *key, struct numbers *numbers)
{
	char text[NUMBER_TEXT_SIZE];

	if (archive->reader) {
		*numbers = take(archive, key) ? parse_numbers(archive) : (struct numbers){ 0 };
		return;
	}
	buffer_clear(&archive->value);
	for (size_t i = 0; i < numbers->count; i++) {
		buffer_add(&archive->value, " ", i > 0);
		buffer_add_text(&archive->value, number_format(numbers->items[i], text) ? text : UNKNOWN);
	}
	put(archive, key);
}

void archive_figures(struct archive *archive, const char *key, void *figures, size_t size)
{
	struct numbers numbers = { figures, size / sizeof(double) };

	archive_numbers(archive, key, &numbers);
	if (!archive->reader)
		return;
	if (numbers.count * sizeof(double) != size)
		archive_reject(archive, "the model is cut short or damaged");
	if (archive->sound)
		memcpy(figures, numbers.items, size);
}

void archive_count(struct archive *archive, const char *key, size_t *count, size_t most)
{
	double value = (double)*count;

	archive_figures(archive, key, &value, sizeof(value));
	if (archive->reader && !(value >= 0 && value <= (double)most))
		archive_reject(archive, "the model is damaged: this count is out of range");
	*count = archive->sound ? (size_t)value : 0;
}

void archive_hashes(struct archive *archive, const char *key, uint64_t **hashes, size_t *count)
{
	if (archive->reader) {
		*count = take(archive, key) ? archive->value.length / HASH_DIGITS : 0;
		*hashes = ARENA_NEW(archive->arena, uint64_t, *count);
		for (size_t i = 0; i < *count * HASH_DIGITS; i++) {
			const unsigned digit = (unsigned char)archive->value.bytes[i];

			(*hashes)[i / HASH_DIGITS] =
				(*hashes)[i / HASH_DIGITS] << 4 | ((digit & 15) + 9 * (digit >> 6));
		}
		return;
	}
	buffer_clear(&archive->value);

	char *digits = buffer_reserve(&archive->value, *count * HASH_DIGITS);

	for (size_t i = 0; i < *count * HASH_DIGITS; i++)
		digits[i] = HEX[(*hashes)[i / HASH_DIGITS] >> (4 * (HASH_DIGITS - 1 - i % HASH_DIGITS)) & 15];
	buffer_advance(&archive->value, *count * HASH_DIGITS);
	put(archive, key);
}
