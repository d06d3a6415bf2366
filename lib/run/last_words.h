/* The line of a command's output that is likeliest to say why it failed. */
#pragma once

/* A line replaces those of its own voice and of the voices above it here. */
enum voice {
	VOICE_LAUNCHER, /* srun has the last word on stderr, and only repeats the exit status */
	VOICE_STDOUT,
	VOICE_STDERR
};

enum {
	LAST_WORDS_SIZE = 160
};

/* Start from { 0 }. */
struct last_words {
	enum voice voice;
	char text[LAST_WORDS_SIZE]; /* empty, or the line after ": " */
};

void last_words_hear(struct last_words *words, enum voice voice, const char *line);
