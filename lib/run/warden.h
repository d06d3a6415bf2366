/*
 * A small process that ends the trials if this one dies, even by kill -9. Each trial has a process group of its own,
 * which no signal meant for the pipeline would reach.
 */
#pragma once

#include "base/error.h"

#include <sys/types.h>

struct warden {
	pid_t *groups; /* shared with the warden: the process group in each slot, or 0 */
	size_t slots;
	double grace; /* the seconds that a trial has between SIGTERM and SIGKILL */
	pid_t pid;
	int lifeline;
};

MUST_USE bool warden_start(struct warden *warden, size_t slots, struct error *error);
void warden_stop(struct warden *warden); /* accepts { 0 } */
