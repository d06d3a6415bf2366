/* Scrambled Sobol points in the unit cube. */
#pragma once

#include "base/arena.h"

struct sobol;

MUST_USE struct sobol *sobol_create(struct arena *arena, size_t dimensions, uint64_t seed);
void sobol_next(struct sobol *sobol, double *position);
