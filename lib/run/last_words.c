#include "run/last_words.h"

#include <stdio.h>
#include <string.h>

static bool starts_with(const char *line, const char *start)
{
	return strncmp(line, start, strlen(start)) == 0;
}

void last_words_hear(struct last_words *words, enum voice voice, const char *line)
{
	line += strspn(line, " \t");
	if (words->command_follows || starts_with(line, "srun: ") || starts_with(line, "parallel: "))
		voice = VOICE_LAUNCHER;
	words->command_follows = starts_with(line, "parallel: This job failed:");
	if (!*line || voice < words->voice)
		return;
	words->voice = voice;
	snprintf(words->text, sizeof(words->text), ": %.*s", (int)(sizeof(words->text) - sizeof(": ")), line);
}
