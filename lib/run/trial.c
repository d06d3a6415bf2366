#include "run/trial.h"

#include <stdarg.h>
#include <stdio.h>

enum {
	REASON_SIZE = 200
};

void trial_release(struct trial *trial)
{
	fields_release(&trial->point);
	fields_release(&trial->results);
	buffer_release(&trial->reason);
}

void trial_reset(struct trial *trial)
{
	trial->status = TRIAL_PENDING;
	fields_clear(&trial->results);
	trial->reason.length = 0;
	trial->seconds = 0;
}

void trial_restore(struct trial *trial, const struct trial *entry)
{
	trial_reset(trial);
	trial->id = entry->id;
	trial->status = entry->status;
	fields_copy(&trial->results, &entry->results);
	buffer_add_text(&trial->reason, trial_reason(entry));
	trial->seconds = entry->seconds;
	trial->attempts = entry->attempts;
	trial->spent_seconds = entry->spent_seconds;
	trial->spent_cost = entry->spent_cost;
}

void trial_describe_results(const struct trial *trial, struct buffer *text)
{
	FOR_EACH_PAIR (name, &trial->results) {
		buffer_add_text(text, name == trial->results.text.bytes ? "" : " ");
		buffer_add_text(text, name);
		buffer_add_text(text, "=");
		buffer_add_text(text, field_after(name));
	}
	buffer_add_text(text, "\n");
}

/* Leaves nothing that would need quotes in CSV, so that cut and awk still find their columns. */
static char plain(char byte)
{
	if (byte == '"')
		return '\'';
	if (byte == ',' || byte == ';' || byte == '\t' || byte == '\n' || byte == '\r')
		return ' ';
	return (char)(byte >= ' ' && byte <= '~' ? byte : '?');
}

void trial_fail(struct trial *trial, enum trial_status status, const char *format, ...)
{
	char reason[REASON_SIZE];
	va_list arguments;

	va_start(arguments, format);
	vsnprintf(reason, sizeof(reason), format, arguments);
	va_end(arguments);
	for (char *byte = reason; *byte; byte++)
		*byte = plain(*byte);
	trial->status = status;
	buffer_clear(&trial->reason);
	buffer_add_text(&trial->reason, reason);
}

void trial_succeed(struct trial *trial, const char *last_words)
{
	trial->status = TRIAL_OK;
	buffer_add_text(&trial->reason, last_words);
}

const char *trial_reason(const struct trial *trial)
{
	return trial->reason.length ? trial->reason.bytes : "";
}

const char *trial_status_name(enum trial_status status)
{
	static const char *const names[] = { "pending", "ok", "failed", "timeout" };

	return names[status];
}

/* The letter keeps spreadsheets from taking an id for a number. */
void trial_id_text(const struct trial *trial, char text[TRIAL_ID_SIZE])
{
	uint64_t rest = trial->id;

	text[0] = 't';
	for (size_t i = TRIAL_ID_SIZE - 2; i > 0; i--, rest /= 16)
		text[i] = "0123456789abcdef"[rest % 16];
	text[TRIAL_ID_SIZE - 1] = '\0';
}

uint32_t trial_seed(const struct trial *trial)
{
	return (uint32_t)(trial->id % INT32_MAX) + 1;
}

struct row trial_row(const struct trial *trial, const struct header *header, const char **cells)
{
	fields_list(&trial->point, cells);
	return (struct row){ .header = header, .source = trial->source, .line = trial->line, .cells = cells };
}

void trial_queue_push(struct trial_queue *queue, struct trial *trial)
{
	trial->queued = NULL;
	*(queue->first ? &queue->last->queued : &queue->first) = trial;
	queue->last = trial;
	queue->count++;
}

struct trial *trial_queue_pop(struct trial_queue *queue)
{
	struct trial *trial = queue->first;

	if (trial) {
		queue->first = trial->queued;
		queue->count--;
	}
	return trial;
}
