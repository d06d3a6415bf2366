/* The first error of work that must go on in spite of it, because trials that are running have to be seen out. */
#pragma once

#include "base/error.h"

/* Start from { 0 }. */
struct trouble {
	bool is_met;
	struct error first, later;
};

/* Where a call should put its error. */
static inline struct error *trouble_slot(struct trouble *trouble)
{
	return trouble->is_met ? &trouble->later : &trouble->first;
}

/* Takes the outcome of that call, and returns it. */
static inline bool trouble_check(struct trouble *trouble, bool ok)
{
	trouble->is_met |= !ok;
	return ok;
}

#define TROUBLE(trouble, ...) trouble_check(trouble, FAIL(trouble_slot(trouble), __VA_ARGS__))
