/* What the examples' simulators share: answering `hone trial --stream`, one row of results for each row of inputs. */
#pragma once

#include "base/random.h"

enum {
	SIMULATOR_MOST_COLUMNS = 8
};

struct simulator {
	const char *inputs[SIMULATOR_MOST_COLUMNS], *results[SIMULATOR_MOST_COLUMNS];

	/* A result of NAN is a failed trial. The noise follows from the trial's id, so that a seeded run repeats. */
	void (*run)(const double *inputs, struct random *noise, double *results);
};

/* Serves stdin to its end, and returns the exit status. */
int simulator_serve(const struct simulator *simulator);
