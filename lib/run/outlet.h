/*
 * Hands rows on without ever waiting for the next stage, so that running trials are still timed and journalled while
 * it is slow, and knows which rows it never got.
 */
#pragma once

#include "csv/writer.h"
#include "run/watch.h"

struct outlet {
	struct writer *writer; /* write one row to it, the header first, then call outlet_end_row */

	int descriptor;
	bool is_file, is_pipe, is_closed;
	size_t ticket;
	struct buffer header, rows;
	size_t *ends, count, capacity; /* where each row ends */
	size_t sent;		       /* how many of them have gone */
	bool holds_header;	       /* as its first row */
};

MUST_USE bool outlet_open(struct outlet *outlet, int descriptor, struct error *error);
void outlet_close(struct outlet *outlet); /* accepts { 0 } */

void outlet_end_row(struct outlet *outlet);
bool outlet_has_header(const struct outlet *outlet);

/* The bytes that are waiting for the next stage; none once it has gone. */
size_t outlet_backlog(const struct outlet *outlet);

/* Each of the last two fails once, when the next stage has gone or the disk is full. */
void outlet_prepare(struct outlet *outlet, struct watch *watch);
MUST_USE bool outlet_check(struct outlet *outlet, const struct watch *watch, struct error *error);
MUST_USE bool outlet_send(struct outlet *outlet, struct error *error);

/* Appends, under their header, the rows that were not sent, and those that a reader has left behind in the pipe. */
void outlet_undelivered(const struct outlet *outlet, struct buffer *text);
