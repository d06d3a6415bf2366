#include "run/warden.h"

#include <fcntl.h>
#include <math.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

/*
 * Time to park a robot or give a cluster's node back. Many that end at once hold each other up, and an srun that is
 * killed too soon leaves its node allocated. It waits for 32 s at most.
 */
static const double LEAST_GRACE_SECONDS = 2, GRACE_SECONDS_A_JOB = 0.1, MOST_GRACE_SECONDS = 40;

enum {
	LOOKS_IN_GRACE = 100
};

/* Forgets the groups that have gone, as their numbers may be used again. Returns whether any is left. */
static bool signal_groups(const struct warden *warden, int number)
{
	bool any = false;

	for (size_t i = 0; i < warden->slots; i++) {
		if (warden->groups[i] && kill(-warden->groups[i], number) != 0)
			warden->groups[i] = 0;
		any |= warden->groups[i] != 0;
	}
	return any;
}

static _Noreturn void stand_guard(const struct warden *warden, int lifeline)
{
	sigset_t all;
	char byte;

	sigfillset(&all);
	sigprocmask(SIG_SETMASK, &all, NULL);
	prctl(PR_SET_NAME, "hone-warden");
	dup2(lifeline, STDIN_FILENO);
	closefrom(STDIN_FILENO + 1); /* it must hold no pipe open and no lock */

	if (read(STDIN_FILENO, &byte, 1) == 0 && signal_groups(warden, SIGTERM)) {
		for (int look = 0; look < LOOKS_IN_GRACE && signal_groups(warden, 0); look++)
			usleep((useconds_t)(1e6 * warden->grace / LOOKS_IN_GRACE));
		signal_groups(warden, SIGKILL);
	}
	_exit(0);
}

bool warden_start(struct warden *warden, size_t slots, struct error *error)
{
	void *shared = mmap(NULL, slots * sizeof(pid_t), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	int ends[2];

	if (shared == MAP_FAILED)
		return FAIL_SYSTEM(error, "cannot share memory");
	*warden = (struct warden){ .groups = shared, .slots = slots, .pid = -1, .lifeline = -1 };
	warden->grace = fmin(LEAST_GRACE_SECONDS + GRACE_SECONDS_A_JOB * (double)(slots - 1), MOST_GRACE_SECONDS);
	if (pipe2(ends, O_CLOEXEC) != 0)
		return FAIL_SYSTEM(error, "cannot make a pipe");
	warden->lifeline = ends[1];
	warden->pid = fork();
	if (warden->pid == 0)
		stand_guard(warden, ends[0]);
	if (warden->pid < 0)
		error_set_system(error, "cannot start a process");
	else
		setpgid(warden->pid, 0); /* out of reach of a kill of the whole pipeline */
	close(ends[0]);
	return warden->pid > 0;
}

void warden_stop(struct warden *warden)
{
	if (!warden->groups)
		return;
	if (warden->lifeline >= 0)
		close(warden->lifeline);
	if (warden->pid > 0)
		waitpid(warden->pid, NULL, 0);
	munmap(warden->groups, warden->slots * sizeof(pid_t));
	*warden = (struct warden){ 0 };
}
