/* The line of a command's output that is likeliest to say why it failed. */
#pragma once

#include "base/common.h"

/* A line replaces those of its own voice and of the voices above it here. */
enum voice {
	VOICE_LAUNCHER, /* srun and parallel have the last word on stderr, and only say that it failed */
	VOICE_STDOUT,
	VOICE_STDERR
};

enum {
	LAST_WORDS_SIZE = 160
};

/* Start from { 0 }. */
struct last_words {
	enum voice voice;
	bool command_follows;	    /* the next line is the launcher's too */
	char text[LAST_WORDS_SIZE]; /* empty, or the line after ": " */
};

void last_words_hear(struct last_words *words, enum voice voice, const char *line);
