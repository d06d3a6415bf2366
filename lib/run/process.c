#include "run/process.h"

#include <errno.h>
#include <fcntl.h>
#include <math.h>
#include <spawn.h>
#include <stdio.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

/* Time for a helper such as tee to pass on a command's last output, or for the signal that ended it to reach us too. */
static const double LINGER_SECONDS = 1;

enum {
	SPARE_DESCRIPTORS = 32,
	/* As shells and xargs use them. */
	EXIT_NOT_EXECUTABLE = 126,
	EXIT_NOT_FOUND = 127,
	EXIT_BY_SIGNAL = 128, /* plus its number */
	EXIT_STOP_ALL = 255
};

/* Returns 0 or an error number. */
static int spawn(const struct launch *launch, int output, int errors)
{
	posix_spawn_file_actions_t actions;
	posix_spawnattr_t attributes;
	sigset_t none, all;

	sigemptyset(&none);
	sigfillset(&all);
	posix_spawnattr_init(&attributes);
	posix_spawnattr_setsigmask(&attributes, &none);
	posix_spawnattr_setsigdefault(&attributes, &all);
	posix_spawnattr_setflags(&attributes, POSIX_SPAWN_SETPGROUP | POSIX_SPAWN_SETSIGMASK | POSIX_SPAWN_SETSIGDEF);
	posix_spawn_file_actions_init(&actions);

	int cause = posix_spawn_file_actions_adddup2(&actions, launch->input, STDIN_FILENO);

	if (!cause)
		cause = posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
	if (!cause && errors >= 0)
		cause = posix_spawn_file_actions_adddup2(&actions, errors, STDERR_FILENO);
	if (!cause)
		cause = posix_spawn_file_actions_addclosefrom_np(&actions, STDERR_FILENO + 1);
	if (!cause && launch->folder)
		cause = posix_spawn_file_actions_addchdir_np(&actions, launch->folder);
	if (!cause)
		cause = posix_spawnp(&launch->warden->groups[launch->slot], launch->words[0], &actions, &attributes,
				     (char *const *)launch->words, environ);
	posix_spawn_file_actions_destroy(&actions);
	posix_spawnattr_destroy(&attributes);
	return cause;
}

static const char *advice(const char *program, int cause)
{
	if (cause == ENOEXEC)
		return "; a script needs a first line such as #!/bin/sh";
	if (cause == EACCES)
		return "; make it executable with chmod +x";
	if (cause == ENOENT && access(program, F_OK) == 0)
		return strchr(program, '/') ? "; check the program that its #! line names, and its line endings"
					    : "; put ./ before a program in this folder";
	if (cause == ENOENT && strchr(program, ' '))
		return "; no shell is used, so give each word on its own or use sh -c";
	return "";
}

static bool pipe_open(int ends[2])
{
	return pipe2(ends, O_CLOEXEC) == 0 && fcntl(ends[0], F_SETFL, O_NONBLOCK) == 0;
}

bool process_start(struct process *process, const struct launch *launch, struct error *error)
{
	int output[2] = { -1, -1 }, errors[2] = { -1, -1 };
	const bool piped = pipe_open(output) && (!launch->catch_errors || pipe_open(errors));
	const int cause = piped ? spawn(launch, output[1], errors[1]) : errno;

	pipe_close(&output[1]);
	pipe_close(&errors[1]);
	if (cause) {
		pipe_close(&output[0]);
		pipe_close(&errors[0]);
		return FAIL(error, "cannot start %s: %s%s", launch->words[0], strerror(cause),
			    advice(launch->words[0], cause));
	}
	*process = (struct process){ .slot = &launch->warden->groups[launch->slot],
				     .output = output[0],
				     .errors = errors[0],
				     .grace = launch->warden->grace,
				     .kill_at = INFINITY };
	return true;
}

/* The child stays a zombie until process_finish, so that its group's number cannot go to a stranger. */
static void look_for_exit(struct process *process, const struct watch *watch, struct trouble *trouble)
{
	siginfo_t info = { 0 };

	if (process->exited || !watch->was_signalled ||
	    waitid(P_PID, (id_t)*process->slot, &info, WEXITED | WSTOPPED | WNOHANG | WNOWAIT) != 0 || !info.si_pid)
		return;
	if (info.si_code != CLD_STOPPED) {
		process->exited = true;
		process->exited_at = watch->now;
		*(info.si_code == CLD_EXITED ? &process->status : &process->signal) = info.si_status;
	} else if (info.si_status == SIGTTIN || info.si_status == SIGTTOU) {
		TROUBLE(trouble, "the command tried to use the terminal, which trials cannot; "
				 "let it run without asking anything (for ssh, use a key)");
		process_terminate(process, watch->now);
	}
}

/* A shutdown, or the end of a batch job, signals the trials as well as us. What fails then is not the point's fault. */
void process_check(struct process *process, const struct watch *watch, struct trouble *trouble)
{
	look_for_exit(process, watch, trouble);
	if (watch->urgency == URGENCY_ABORT && (!process->exited || process_failed(process)))
		process_terminate(process, watch->now);
}

void process_terminate(struct process *process, double now)
{
	if (process_terminated(process))
		return;
	kill(-*process->slot, SIGTERM);
	kill(-*process->slot, SIGCONT);
	process->kill_at = now + process->grace;
}

bool process_terminated(const struct process *process)
{
	return isfinite(process->kill_at);
}

static bool was_killed(const struct process *process)
{
	const int number = process->signal ? process->signal : process->status - EXIT_BY_SIGNAL;

	return number == SIGTERM || number == SIGKILL;
}

double process_deadline(const struct process *process)
{
	if (!process->exited)
		return process->kill_at;
	if (process_terminated(process))
		return process->output < 0 && process->errors < 0 ? 0 : process->kill_at;
	return process->output < 0 && !was_killed(process) ? 0 : process->exited_at + LINGER_SECONDS;
}

void process_finish(struct process *process)
{
	const pid_t pid = *process->slot;

	if (!process->exited || process_terminated(process)) {
		kill(-pid, SIGKILL);
		kill(pid, SIGKILL); /* it may have left the group */
	}
	*process->slot = 0;
	process->slot = NULL;
	waitpid(pid, NULL, 0);
	pipe_close(&process->output);
	pipe_close(&process->errors);
}

void process_describe_end(const struct process *process, char text[PROCESS_END_SIZE])
{
	if (process->signal)
		snprintf(text, PROCESS_END_SIZE, "signal %d (%s)", process->signal, strsignal(process->signal));
	else
		snprintf(text, PROCESS_END_SIZE, "exit %d", process->status);
}

bool process_failed(const struct process *process)
{
	return process->status || process->signal;
}

bool process_broke(const struct process *process)
{
	return process->status == EXIT_NOT_EXECUTABLE || process->status == EXIT_NOT_FOUND ||
	       process->status == EXIT_STOP_ALL || process->signal == SIGINT;
}

size_t pipe_read(int *descriptor, char *bytes, size_t size)
{
	const ssize_t length = *descriptor < 0 ? 0 : read(*descriptor, bytes, size);

	if (length == 0 || (length < 0 && errno != EAGAIN))
		pipe_close(descriptor);
	return length > 0 ? (size_t)length : 0;
}

void pipe_close(int *descriptor)
{
	if (*descriptor >= 0)
		close(*descriptor);
	*descriptor = -1;
}

bool process_reserve_descriptors(size_t jobs, size_t each, struct error *error)
{
	const rlim_t needed = jobs * each + SPARE_DESCRIPTORS;
	struct rlimit limit;

	if (getrlimit(RLIMIT_NOFILE, &limit) != 0 || limit.rlim_cur >= needed)
		return true;
	limit.rlim_cur = needed;
	return setrlimit(RLIMIT_NOFILE, &limit) == 0 ||
	       FAIL(error, "--jobs %zu needs %zu open files and only %zu are allowed; lower --jobs or raise ulimit -n",
		    jobs, (size_t)needed, (size_t)limit.rlim_max);
}
