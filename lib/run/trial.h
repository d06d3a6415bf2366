/* One trial, from the row that asks for it to the row that reports it. */
#pragma once

#include "csv/row.h"
#include "run/fields.h"

enum trial_status {
	TRIAL_PENDING, /* still to be run, or run again */
	TRIAL_OK,
	TRIAL_FAILED,
	TRIAL_TIMEOUT
};

enum {
	TRIAL_ID_SIZE = 18
};

struct trial {
	uint64_t id;
	uint64_t key;	    /* names it in a journal: the point, and how often that has come before */
	size_t position;    /* among this run's trials */
	const char *source; /* of its row */
	size_t line;
	struct fields point;

	/* What the rig says of the latest attempt. */
	enum trial_status status;
	struct fields results; /* pairs */
	struct buffer reason;
	double seconds;

	/* The attempts that failed before it. */
	size_t attempts;
	double spent_seconds, spent_cost;

	bool settled;	      /* it will not be run again in this run */
	bool is_replicate;    /* of the trial before it, by --repeat */
	bool is_recalled;     /* from the journal */
	struct trial *next;   /* in the order of the rows */
	struct trial *queued; /* in the one queue that holds it */
};

void trial_release(struct trial *trial);

/* Forgets the latest attempt. */
void trial_reset(struct trial *trial);

/* Takes on all that a journal's entry knows, bar the point. */
void trial_restore(struct trial *trial, const struct trial *entry);

/* Appends a line of name=value. */
void trial_describe_results(const struct trial *trial, struct buffer *text);

/* The reason is cut to one short line of plain text, whatever bytes it was made from. */
PRINTF_LIKE(3) void trial_fail(struct trial *trial, enum trial_status status, const char *format, ...);

/* The reason holds the command's last words until the results have been judged, in case they are found wanting. */
void trial_succeed(struct trial *trial, const char *last_words);

const char *trial_reason(const struct trial *trial);
const char *trial_status_name(enum trial_status status);
void trial_id_text(const struct trial *trial, char text[TRIAL_ID_SIZE]);

/* From 1 to 2^31 - 1, which every simulator's generator takes. */
uint32_t trial_seed(const struct trial *trial);

/* The trial's point as a row; `cells` has room for the header's columns. */
struct row trial_row(const struct trial *trial, const struct header *header, const char **cells);

/* First in, first out. Start from { 0 }. */
struct trial_queue {
	struct trial *first, *last;
	size_t count;
};

void trial_queue_push(struct trial_queue *queue, struct trial *trial);
struct trial *trial_queue_pop(struct trial_queue *queue); /* NULL if it is empty */
