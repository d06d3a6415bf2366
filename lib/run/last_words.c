#include "run/last_words.h"

#include <stdio.h>
#include <string.h>

static const char LAUNCHER[] = "srun: ";

void last_words_hear(struct last_words *words, enum voice voice, const char *line)
{
	line += strspn(line, " \t");
	if (strncmp(line, LAUNCHER, strlen(LAUNCHER)) == 0)
		voice = VOICE_LAUNCHER;
	if (!*line || voice < words->voice)
		return;
	words->voice = voice;
	snprintf(words->text, sizeof(words->text), ": %.*s", (int)(sizeof(words->text) - sizeof(": ")), line);
}
