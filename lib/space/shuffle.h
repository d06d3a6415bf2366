/* A shuffled order that takes no memory. */
#pragma once

#include "base/common.h"

/* Where the index goes in a permutation of 0 to count - 1. Each key gives another permutation. */
size_t shuffle_at(uint64_t key, size_t count, size_t index);
