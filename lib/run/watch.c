#include "run/watch.h"

#include "base/memory.h"

#include <errno.h>
#include <math.h>
#include <stdlib.h>
#include <sys/signalfd.h>
#include <unistd.h>

/* One sender may signal both the process and its group, as timeout does. No finger is this quick. */
static const double ECHO_SECONDS = 0.1;

static bool is_ignored(int number)
{
	struct sigaction action;

	return sigaction(number, NULL, &action) == 0 && action.sa_handler == SIG_IGN;
}

bool watch_open(struct watch *watch, struct error *error)
{
	static const int taken[] = { SIGINT, SIGTERM, SIGQUIT, SIGPIPE, SIGXFSZ };
	sigset_t set;

	*watch = (struct watch){ .now = clock_seconds(), .interrupted_at = INFINITY, .relayed_at = INFINITY };
	sigemptyset(&set);
	for (size_t i = 0; i < COUNT_OF(taken); i++)
		sigaddset(&set, taken[i]);
	if (!is_ignored(SIGHUP)) /* as under nohup */
		sigaddset(&set, SIGHUP);
	sigaddset(&set, SIGCHLD);
	signal(SIGCHLD, SIG_DFL); /* if it came ignored, exit statuses would be thrown away */

	watch->signals = signalfd(-1, &set, SFD_NONBLOCK | SFD_CLOEXEC);
	if (watch->signals < 0)
		return FAIL_SYSTEM(error, "cannot watch for signals");
	sigprocmask(SIG_BLOCK, &set, &watch->old_mask);
	return true;
}

void watch_close(struct watch *watch)
{
	watch_take_signals(watch);
	sigprocmask(SIG_SETMASK, &watch->old_mask, NULL);
	close(watch->signals);
	free(watch->entries);
}

void watch_clear(struct watch *watch)
{
	watch->count = 0;
	watch->deadline = watch->was_signalled ? 0 : INFINITY;
	watch_add(watch, watch->signals, POLLIN);
}

size_t watch_add(struct watch *watch, int descriptor, int events)
{
	if (descriptor < 0)
		return NOT_FOUND;
	watch->entries = memory_reserve(watch->entries, &watch->capacity, watch->count + 1, sizeof(*watch->entries));
	watch->entries[watch->count] = (struct pollfd){ .fd = descriptor, .events = (short)events };
	return watch->count++;
}

void watch_until(struct watch *watch, double deadline)
{
	watch->deadline = fmin(watch->deadline, deadline);
}

bool watch_wait(struct watch *watch, struct error *error)
{
	if (poll(watch->entries, watch->count, clock_milliseconds_until(watch->deadline)) < 0 && errno != EINTR)
		return FAIL_SYSTEM(error, "cannot wait for the trials");
	watch->now = clock_seconds();
	if (watch_events(watch, 0))
		watch_take_signals(watch);
	return true;
}

int watch_events(const struct watch *watch, size_t ticket)
{
	return ticket == NOT_FOUND ? 0 : watch->entries[ticket].revents;
}

/* A parent that passes Ctrl-C on may do so at any time later, so its signals are counted apart from the terminal's. */
static enum urgency urgency_of(struct watch *watch, uint32_t number, pid_t sender)
{
	if (number == SIGINT) {
		const double now = clock_seconds();
		double *first = sender == getppid() ? &watch->relayed_at : &watch->interrupted_at;

		*first = fmin(*first, now);
		return now - *first > ECHO_SECONDS ? URGENCY_ABORT : URGENCY_FINISH;
	}
	if (number == SIGHUP)
		return URGENCY_FINISH;
	return number == SIGTERM || number == SIGQUIT ? URGENCY_ABORT : URGENCY_NONE;
}

void watch_take_signals(struct watch *watch)
{
	struct signalfd_siginfo signal;

	while (read(watch->signals, &signal, sizeof(signal)) == sizeof(signal)) {
		const enum urgency urgency = urgency_of(watch, signal.ssi_signo, (pid_t)signal.ssi_pid);

		watch->was_signalled = true;
		if (urgency > watch->urgency)
			watch->urgency = urgency;
	}
}
