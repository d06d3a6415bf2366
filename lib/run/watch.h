/*
 * The one place where a run waits: for descriptors, a deadline and signals. While a watch is open, the signals that
 * would end the process only raise its `urgency`.
 */
#pragma once

#include "base/clock.h"
#include "base/error.h"

#include <poll.h>
#include <signal.h>

enum urgency {
	URGENCY_NONE,
	URGENCY_FINISH, /* a first Ctrl-C, or a hang-up: let running trials finish */
	URGENCY_ABORT	/* a second Ctrl-C, SIGTERM or SIGQUIT: end them */
};

struct watch {
	double now;	    /* when the last wait ended */
	bool was_signalled; /* as when a child has ended; whoever has looked into that clears it */
	enum urgency urgency;

	struct pollfd *entries;
	size_t count, capacity;
	double deadline;
	double interrupted_at, relayed_at; /* the first SIGINT from anyone else, and from the parent */
	int signals;
	sigset_t old_mask;
};

MUST_USE bool watch_open(struct watch *watch, struct error *error);
void watch_close(struct watch *watch);

/* Each wait starts from nothing. watch_add returns a ticket for watch_events; a descriptor of -1 is left out. */
void watch_clear(struct watch *watch);
size_t watch_add(struct watch *watch, int descriptor, int events);
void watch_until(struct watch *watch, double deadline);
MUST_USE bool watch_wait(struct watch *watch, struct error *error);
int watch_events(const struct watch *watch, size_t ticket);

/* Brings `urgency` up to date without waiting. */
void watch_take_signals(struct watch *watch);
