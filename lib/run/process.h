/* A child in a process group of its own, with default signals and no descriptors but the standard three. */
#pragma once

#include "run/trouble.h"
#include "run/warden.h"
#include "run/watch.h"

#include <sys/types.h>

enum {
	PIPE_READ_BYTES = 1 << 16,
	PIPE_LAST_READS = 16 /* enough to empty the largest pipe, and no more, as a grandchild may write for ever */
};

struct launch {
	const char *const *words; /* ends with NULL */
	const char *folder;	  /* NULL for this one */
	int input;
	bool catch_errors; /* whether stderr is a pipe too, or ours */
	const struct warden *warden;
	size_t slot; /* of the warden's */
};

struct process {
	pid_t *slot;	    /* NULL unless it has been started */
	int output, errors; /* pipes that do not block; -1 once closed */
	bool exited;
	int status, signal; /* how it exited */
	double exited_at, grace;
	double kill_at; /* INFINITY unless it has been told to end */
};

MUST_USE bool process_start(struct process *process, const struct launch *launch, struct error *error);

/* Looks for its exit. It is told to end if the run is aborted, or if it has stopped to use the terminal. */
void process_check(struct process *process, const struct watch *watch, struct trouble *trouble);

/* Sends SIGTERM to the group, once. process_finish will kill what is left. */
void process_terminate(struct process *process, double now);
bool process_terminated(const struct process *process);

/* When to stop waiting for it: a grandchild may hold its pipes open, and SIGTERM may be ignored. */
double process_deadline(const struct process *process);

void process_finish(struct process *process);

/* "exit 3" or "signal 11 (Segmentation fault)", for a process that has exited. */
enum {
	PROCESS_END_SIZE = 64
};
void process_describe_end(const struct process *process, char text[PROCESS_END_SIZE]);

/* Whether it has exited with anything but 0; and whether that says that the rig is broken, whatever the point. */
bool process_failed(const struct process *process);
bool process_broke(const struct process *process);

/* Reads what is there; at the end it closes the pipe and sets it to -1. Returns the number of bytes. */
size_t pipe_read(int *descriptor, char *bytes, size_t size);
void pipe_close(int *descriptor); /* accepts -1 */

/* Raises the limit on open descriptors if it must, and if it may. */
MUST_USE bool process_reserve_descriptors(size_t jobs, size_t each, struct error *error);
