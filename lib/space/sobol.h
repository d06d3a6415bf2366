/* Scrambled Sobol points in the unit cube. */
#pragma once

#include "base/arena.h"

struct sobol;

/* Past SPACE_MAX_INPUTS dimensions, the sequences come round again, scrambled anew. */
MUST_USE struct sobol *sobol_create(struct arena *arena, size_t dimensions, uint64_t seed);
void sobol_next(struct sobol *sobol, double *position);
