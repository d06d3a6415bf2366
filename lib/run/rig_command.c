/* One run of the command for each trial. */
#include "run/rig.h"

#include "base/file.h"
#include "run/answer.h"
#include "run/last_words.h"
#include "run/printout.h"
#include "run/process.h"
#include "run/words.h"

#include <math.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
	DESCRIPTORS_A_JOB = 4
};

struct job {
	struct trial *trial; /* NULL while the job is free */
	struct process process;
	struct trial_folder folder;
	struct answer *answer;
	struct printout errors;
	struct last_words last_words;
	size_t output_ticket, errors_ticket;
	double started_at;
	bool timed_out;
};

struct command {
	struct rig_setup setup;
	struct request request;
	const struct workdir *workdir;
	struct words *words;
	struct buffer text;
	struct job *jobs;
	size_t running;
};

static void *command_open(const struct rig_setup *setup, struct error *error)
{
	const struct run_settings *settings = setup->settings;
	struct arena *arena = setup->arena;
	struct command *command = ARENA_NEW(arena, struct command, 1);

	*command = (struct command){ .setup = *setup,
				     .request = request_create(arena, setup->header),
				     .words = words_parse(setup, setup->header, error),
				     .jobs = ARENA_NEW(arena, struct job, settings->jobs) };
	if (!command->words)
		return NULL;
	if (settings->workdir && !(command->workdir = workdir_open(setup, error)))
		return NULL;
	return process_reserve_descriptors(settings->jobs, DESCRIPTORS_A_JOB, error) ? command : NULL;
}

static bool command_has_room(void *state)
{
	const struct command *command = state;

	return command->running < command->setup.settings->jobs;
}

/* A file in memory, as a pipe could not hold a long row for a command that never reads it. Returns -1 on failure. */
static int open_input(struct command *command, const struct trial *trial, struct error *error)
{
	struct buffer *text = &command->text;

	buffer_clear(text);

	struct writer *writer = writer_open_buffer(text);

	extension_write_header(command->request.extension, writer);
	request_write(&command->request, trial, writer);
	if (!writer_close(writer, true, error))
		return -1;

	int input = memfd_create("trial", MFD_CLOEXEC);

	if (input < 0 || pwrite(input, text->bytes, text->length, 0) != (ssize_t)text->length) {
		error_set_system(error, "cannot pass the row to the command");
		pipe_close(&input);
	}
	return input;
}

static void release_job(struct job *job)
{
	pipe_close(&job->folder.output);
	pipe_close(&job->folder.errors);
	buffer_release(&job->folder.path);
	answer_free(job->answer);
	printout_release(&job->errors);
	*job = (struct job){ 0 };
}

static bool command_start(void *state, struct trial *trial, struct error *error)
{
	struct command *command = state;
	size_t slot = 0;

	while (command->jobs[slot].trial)
		slot++;

	struct job *job = &command->jobs[slot];
	struct launch launch = { .words = words_fill(command->words, trial, command->workdir, error),
				 .catch_errors = true,
				 .warden = command->setup.warden,
				 .slot = slot };

	*job = (struct job){ .trial = trial, .folder = { .output = -1, .errors = -1 } };

	launch.input = launch.words ? open_input(command, trial, error) : -1;

	bool ok = launch.input >= 0 &&
		  (!command->workdir ||
		   workdir_prepare(command->workdir, trial, command->request.cells, &job->folder, error));

	if (ok) {
		launch.folder = job->folder.path.bytes;
		job->answer = answer_create(command->setup.settings->space);
		job->started_at = clock_seconds();
		ok = process_start(&job->process, &launch, error);
	}
	pipe_close(&launch.input);
	if (!ok)
		release_job(job);
	command->running += ok;
	return ok;
}

static double time_limit(const struct command *command, const struct job *job)
{
	const double timeout = command->setup.settings->timeout;

	return timeout > 0 && !job->process.exited && !process_terminated(&job->process) ? job->started_at + timeout
											 : INFINITY;
}

static bool command_prepare(void *state, enum rig_outlook outlook, struct watch *watch)
{
	struct command *command = state;

	(void)outlook;
	for (struct job *job = command->jobs; job < command->jobs + command->setup.settings->jobs; job++) {
		if (!job->trial)
			continue;
		job->output_ticket = watch_add(watch, job->process.output, POLLIN);
		job->errors_ticket = watch_add(watch, job->process.errors, POLLIN);
		watch_until(watch, fmin(time_limit(command, job), process_deadline(&job->process)));
	}
	return command->running;
}

/* A log that cannot be written must not cost the trial its result: the file is closed, and the error kept. */
static void keep(const struct job *job, int *file, const char *bytes, size_t length, struct trouble *trouble)
{
	if (*file >= 0 && !trouble_check(trouble, file_write_all(*file, bytes, length, job->folder.path.bytes,
								 trouble_slot(trouble))))
		pipe_close(file);
}

static bool read_output(struct job *job, struct trouble *trouble)
{
	char bytes[PIPE_READ_BYTES];
	const size_t length = pipe_read(&job->process.output, bytes, sizeof(bytes));

	answer_feed(job->answer, bytes, length);
	keep(job, &job->folder.output, bytes, length, trouble);
	return length;
}

static bool read_errors(const struct command *command, struct job *job, struct trouble *trouble)
{
	char bytes[PIPE_READ_BYTES];
	const size_t length = pipe_read(&job->process.errors, bytes, sizeof(bytes));
	const char *rest = bytes;
	struct error unwanted; /* a closed terminal is no reason to lose a trial */

	for (size_t left = length; printout_next(&job->errors, &rest, &left);)
		last_words_hear(&job->last_words, VOICE_STDERR, job->errors.line.bytes);
	if (command->workdir)
		keep(job, &job->folder.errors, bytes, length, trouble);
	else if (!file_write_all(command->setup.settings->errors, bytes, length, "stderr", &unwanted))
		return false;
	return length;
}

static void conclude(const struct command *command, struct job *job, struct trouble *trouble)
{
	const struct process *process = &job->process;
	const bool is_one_row = answer_finish(job->answer, &job->trial->results);
	const char *last_words = job->last_words.text;
	struct trial *trial = job->trial;
	char end[PROCESS_END_SIZE];

	process_describe_end(process, end);
	last_words_hear(&job->last_words, VOICE_STDOUT, answer_last_remark(job->answer));
	trial->seconds = (process->exited ? process->exited_at : process->kill_at) - job->started_at;
	if (job->timed_out)
		trial_fail(trial, TRIAL_TIMEOUT, "over %g s%s", command->setup.settings->timeout, last_words);
	else if (process_terminated(process))
		trial->status = TRIAL_PENDING;
	else if (process_broke(process))
		TROUBLE(trouble, "the rig is broken: %s ended with %s%s", command->setup.settings->words[0], end,
			last_words);
	else if (process_failed(process))
		trial_fail(trial, TRIAL_FAILED, "%s%s", end, last_words);
	else if (!is_one_row)
		trial_fail(trial, TRIAL_FAILED, "it printed several rows of results and not one");
	else
		trial_succeed(trial, last_words);
}

static void end_job(struct command *command, struct job *job, struct trouble *trouble)
{
	for (size_t i = 0; i < PIPE_LAST_READS && read_output(job, trouble); i++)
		continue;
	for (size_t i = 0; i < PIPE_LAST_READS && read_errors(command, job, trouble); i++)
		continue;
	if (printout_last(&job->errors))
		last_words_hear(&job->last_words, VOICE_STDERR, job->errors.line.bytes);
	conclude(command, job, trouble);
	process_finish(&job->process);
	trial_queue_push(command->setup.ended, job->trial);
	release_job(job);
	command->running--;
}

static void command_advance(void *state, const struct watch *watch, struct trouble *trouble)
{
	struct command *command = state;

	for (struct job *job = command->jobs; job < command->jobs + command->setup.settings->jobs; job++) {
		if (!job->trial)
			continue;
		if (watch_events(watch, job->output_ticket))
			read_output(job, trouble);
		if (watch_events(watch, job->errors_ticket))
			read_errors(command, job, trouble);
		process_check(&job->process, watch, trouble);
		if (watch->now >= time_limit(command, job)) {
			job->timed_out = true;
			process_terminate(&job->process, watch->now);
		}
		if (watch->now >= process_deadline(&job->process))
			end_job(command, job, trouble);
	}
}

static void command_close(void *state)
{
	struct command *command = state;

	words_release(command->words);
	buffer_release(&command->text);
}

const struct rig command_rig = {
	.open = command_open,
	.has_room = command_has_room,
	.start = command_start,
	.prepare = command_prepare,
	.advance = command_advance,
	.close = command_close,
};
