/* Tries each row of a table on a rig, and writes the rows with their results, in the order they came. */
#pragma once

#include "csv/reader.h"
#include "space/space.h"

struct run_settings {
	/* The rig: a command, which may be a long-lived stream, or else a table of recorded results. */
	const char *const *words;
	size_t word_count;
	bool stream;
	const char *lookup_path;

	const struct space *space; /* may be NULL */
	const char *journal_path;  /* may be NULL */
	const char *workdir;	   /* may be NULL */
	const char *const *templates;
	size_t template_count;

	size_t jobs, retries, repeat;
	size_t max_failures; /* in a row; 0 to go by the failure rate so far */
	double timeout;	     /* 0 for none */
	uint64_t seed;

	int output, errors; /* descriptors, for the rows and for the commands' stderr */
	void (*note)(const char *message);
	bool notes_progress;
};

/*
 * On failure, `stranded` gets any results that are neither in the output nor in the journal, as text for a person.
 * While it runs it takes over Ctrl-C and SIGTERM, which end it as an error.
 */
MUST_USE bool run_trials(const struct run_settings *settings, struct reader *points, struct buffer *stranded,
			 struct error *error);

/* Writes the finished trials of the journal and runs nothing. The journal may be in use. */
MUST_USE bool run_list_finished(const struct run_settings *settings, struct error *error);
