/*
 * Direction numbers for Sobol points, by Stephen Joe and Frances Kuo (new-joe-kuo-6.21201), as SciPy carries them.
 * For each dimension: a primitive polynomial over GF(2), then as many initial numbers as its degree. 0 ends the list.
 */
#pragma once

#include "base/common.h"

extern const uint16_t sobol_directions[];
