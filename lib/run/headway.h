/* Tells a person how far the trials have come. It writes whole lines, as the commands share the terminal. */
#pragma once

#include "run/intake.h"

/* Start from { 0 }. */
struct headway {
	size_t done, failed;
	double seconds; /* that they took together */
	double next_word;
};

/* Counts a trial that has settled. */
void headway_add(struct headway *headway, const struct trial *trial);

/* Says how far they have come, if that is due. `unfinished` trials have been read and have not settled. */
void headway_tell(struct headway *headway, struct intake *intake, size_t unfinished);
