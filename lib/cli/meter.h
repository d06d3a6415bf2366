/* Progress and time left, on stderr if that is a terminal and the work lasts more than a second. */
#pragma once

#include "base/progress.h"

struct meter;

MUST_USE struct meter *meter_start(const char *activity);
struct progress meter_progress(struct meter *meter);

/* Wipes the line and frees the meter. */
void meter_finish(struct meter *meter);
