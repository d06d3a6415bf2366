/* One long-lived command that reads rows and answers each with a row. It is started when it is first given a trial. */
#pragma once

#include "run/pace.h"
#include "run/printout.h"
#include "run/process.h"
#include "run/rig.h"
#include "run/words.h"

/* What the streams of one rig share. */
struct stream_common {
	struct rig_setup setup;
	struct request request;
	struct words *words;
	bool flushes;	 /* answers have come one by one, so silence is the fault of the first row waiting */
	size_t suspects; /* so many trials are yet to run in a process each, to find which of them hung or crashed */
};

/* Set the first two, and leave the rest zero. */
struct stream {
	struct stream_common *common;
	size_t slot;

	struct process process;
	struct pace pace;
	size_t input_ticket, output_ticket;

	int input;
	struct buffer outbox;
	struct writer *writer;	   /* to the outbox */
	bool has_read, is_drained; /* it has read something; it has read all that was sent */
	bool is_last_given;	   /* its stdin closes once the outbox is sent */
	bool timed_out;

	struct printout printout;
	struct fields names;
	struct trial_queue waiting, answered;
	size_t given, last_row_bytes;
	double busy_since, answered_since;
};

static inline bool stream_is_running(const struct stream *stream)
{
	return stream->process.slot;
}

bool stream_has_room(const struct stream *stream);
MUST_USE bool stream_give(struct stream *stream, struct trial *trial, struct error *error);

/* As a rig's prepare and advance, for a stream that is running. */
void stream_prepare(struct stream *stream, enum rig_outlook outlook, struct watch *watch);
void stream_advance(struct stream *stream, const struct watch *watch, struct trouble *trouble);

/* stream_answers.c: the reading half. */

/* Reads what has come, and returns whether there was anything. */
bool stream_read(struct stream *stream, double now, struct trouble *trouble);

/* When the answers that are held back will be taken as they stand. */
double stream_release_time(const struct stream *stream);
void stream_release(struct stream *stream);

/* The process has gone: decides what became of each trial that it held. */
void stream_conclude(struct stream *stream, double now, struct trouble *trouble);
