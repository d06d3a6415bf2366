/* What it takes to run hone's code inside another program, and leave that program as it was. */
#pragma once

#include "api/hone.h"
#include "base/error.h"

/* Between these, OpenBLAS uses one thread. The last caller to leave gives it back the number that it had. */
void guest_enter(void);
void guest_leave(void);

/* Runs work between the two, in the C locale, with running out of memory as an error. `report` may be NULL. */
MUST_USE bool guest_set_up(bool (*work)(void *context, struct error *error), void *context, struct hone_error *report);
