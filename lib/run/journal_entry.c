#include "run/journal_entry.h"

#include "csv/number.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <zlib.h>

enum field {
	FIELD_KEY,
	FIELD_ID,
	FIELD_POSITION,
	FIELD_STATUS,
	FIELD_ATTEMPTS,
	FIELD_SECONDS,
	FIELD_COST,
	FIELD_REASON,
	FIELD_COLUMNS,
	FIELD_COUNT
};

enum {
	CHECK_DIGITS = 8,
	HEXADECIMAL = 16
};

static void checksum(const char *bytes, size_t length, char digits[CHECK_DIGITS + 1])
{
	snprintf(digits, CHECK_DIGITS + 1, "%08" PRIx32, (uint32_t)crc32_z(0, (const unsigned char *)bytes, length));
}

static void add_field(struct buffer *line, const char *text)
{
	buffer_add(line, "\t", 1);
	for (;; text++) {
		const size_t plain = strcspn(text, "\t\n\\");

		buffer_add(line, text, plain);
		text += plain;
		if (!*text)
			return;
		buffer_add(line, "\\", 1);
		buffer_add(line, *text == '\\' ? text : &"tn"[*text == '\n'], 1);
	}
}

static void add_number(struct buffer *line, double value)
{
	char text[NUMBER_TEXT_SIZE];

	number_format(value, text);
	add_field(line, text);
}

void journal_entry_format(const struct trial *trial, const struct header *header, struct buffer *line)
{
	const size_t start = line->length;
	const char *cell = trial->point.text.bytes;
	char text[TRIAL_ID_SIZE];

	buffer_add(line, "00000000", CHECK_DIGITS);
	snprintf(text, sizeof(text), "%016" PRIx64, trial->key);
	add_field(line, text);
	trial_id_text(trial, text);
	add_field(line, text);
	add_number(line, (double)trial->position);
	add_field(line, trial_status_name(trial->status));
	add_number(line, (double)trial->attempts);
	add_number(line, trial->seconds + trial->spent_seconds);
	add_number(line, trial->spent_cost);
	add_field(line, trial_reason(trial));
	add_number(line, (double)header->count);
	for (size_t i = 0; i < header->count; i++, cell = field_after(cell)) {
		add_field(line, header->names[i]);
		add_field(line, cell);
	}
	FOR_EACH_PAIR (name, &trial->results) {
		add_field(line, name);
		add_field(line, field_after(name));
	}
	checksum(line->bytes + start + CHECK_DIGITS, line->length - start - CHECK_DIGITS, text);
	memcpy(line->bytes + start, text, CHECK_DIGITS);
	buffer_add(line, "\n", 1);
}

/* NULL past the last. */
static char *next_field(char **rest)
{
	char *field = strsep(rest, "\t"), *to = field;

	for (const char *from = field; field && (*to = *from); from++, to++)
		if (*from == '\\' && from[1]) {
			from++;
			*to = *from == '\\' ? '\\' : "\t\n"[*from == 'n'];
		}
	return field;
}

static bool parse_count(const char *text, size_t *count)
{
	double value;

	if (!number_parse(text, &value) || value < 0 || value > (double)INT64_MAX)
		return false;
	*count = (size_t)value;
	return true;
}

static bool parse_status(const char *text, enum trial_status *status)
{
	for (int value = TRIAL_PENDING; value <= TRIAL_TIMEOUT; value++) {
		*status = (enum trial_status)value;
		if (strcmp(text, trial_status_name(*status)) == 0)
			return true;
	}
	return false;
}

static bool parse_pairs(char *rest, size_t columns, struct trial *trial)
{
	fields_clear(&trial->point);
	for (const char *name; (name = next_field(&rest));) {
		const char *value = next_field(&rest);

		if (!value)
			return false;
		pairs_add(trial->point.count / 2 < columns ? &trial->point : &trial->results, name, value);
	}
	return columns && trial->point.count / 2 == columns;
}

bool journal_entry_parse(char *line, size_t length, struct trial *trial)
{
	const char *fields[FIELD_COUNT];
	char digits[CHECK_DIGITS + 1];
	size_t columns;

	if (length < CHECK_DIGITS + 2)
		return false;
	if (line[length - 1] == '\n')
		line[--length] = '\0';
	checksum(line + CHECK_DIGITS, length - CHECK_DIGITS, digits);
	if (memcmp(line, digits, CHECK_DIGITS) != 0)
		return false;

	char *rest = line + CHECK_DIGITS + 1;

	for (size_t i = 0; i < FIELD_COUNT; i++)
		if (!(fields[i] = next_field(&rest)))
			return false;
	trial_reset(trial);
	trial->spent_seconds = 0;
	buffer_add_text(&trial->reason, fields[FIELD_REASON]);
	trial->key = strtoull(fields[FIELD_KEY], NULL, HEXADECIMAL);
	trial->id = strtoull(fields[FIELD_ID] + (*fields[FIELD_ID] == 't'), NULL, HEXADECIMAL);
	return parse_count(fields[FIELD_POSITION], &trial->position) &&
	       parse_status(fields[FIELD_STATUS], &trial->status) &&
	       parse_count(fields[FIELD_ATTEMPTS], &trial->attempts) &&
	       number_parse(fields[FIELD_SECONDS],
			    trial->status == TRIAL_PENDING ? &trial->spent_seconds : &trial->seconds) &&
	       number_parse(fields[FIELD_COST], &trial->spent_cost) && parse_count(fields[FIELD_COLUMNS], &columns) &&
	       parse_pairs(rest, columns, trial);
}
