/* A growing map from 64-bit hashes to indices. Start from { 0 }. */
#pragma once

#include "base/common.h"

struct map {
	struct map_slot *slots;
	size_t count, capacity;
};

/* The value stored under the key, or NOT_FOUND. */
size_t map_find(const struct map *map, uint64_t key);

/* Stores the value unless the key is there already. Returns what the key then maps to. */
size_t map_add(struct map *map, uint64_t key, size_t value);

void map_release(struct map *map);
