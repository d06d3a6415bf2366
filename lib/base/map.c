#include "base/map.h"

#include "base/memory.h"

#include <stdlib.h>

struct map_slot {
	uint64_t key;
	size_t successor; /* the value plus one, so that an empty slot reads as NOT_FOUND */
};

static struct map_slot *probe(const struct map *map, uint64_t key)
{
	size_t at = key & (map->capacity - 1);

	while (map->slots[at].successor && map->slots[at].key != key)
		at = (at + 1) & (map->capacity - 1);
	return &map->slots[at];
}

static void grow(struct map *map)
{
	const struct map old = *map;

	map->capacity = size_max(2 * old.capacity, 64);
	map->slots = memory_new(map->capacity, sizeof(*map->slots));
	for (size_t i = 0; i < old.capacity; i++)
		if (old.slots[i].successor)
			*probe(map, old.slots[i].key) = old.slots[i];
	free(old.slots);
}

size_t map_find(const struct map *map, uint64_t key)
{
	return map->count ? probe(map, key)->successor - 1 : NOT_FOUND;
}

size_t map_add(struct map *map, uint64_t key, size_t value)
{
	if (4 * map->count >= 3 * map->capacity)
		grow(map);

	struct map_slot *slot = probe(map, key);

	if (!slot->successor) {
		*slot = (struct map_slot){ key, value + 1 };
		map->count++;
	}
	return slot->successor - 1;
}

void map_release(struct map *map)
{
	free(map->slots);
	*map = (struct map){ 0 };
}
