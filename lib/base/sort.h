/* Sorting. */
#pragma once

#include "base/common.h"

/* Into rising order. None may be NAN. */
void sort_numbers(double *numbers, size_t count);
