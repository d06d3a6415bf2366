#include "space/shuffle.h"

#include "base/hash.h"

enum {
	ROUNDS = 6 /* the four that theory asks for mix short lists unevenly */
};

/* A Feistel network permutes the next power of four, and is run again until it lands below the count. */
size_t shuffle_at(uint64_t key, size_t count, size_t index)
{
	const int half = (65 - __builtin_clzll((count - 1) | 15)) / 2;
	const uint64_t mask = ((uint64_t)1 << half) - 1;

	do {
		uint64_t left = index >> half, right = index & mask;

		for (uint64_t round = 0; round < ROUNDS; round++) {
			const uint64_t mixed = left ^ (hash_mix(key, right * ROUNDS + round) & mask);

			left = right;
			right = mixed;
		}
		index = left << half | right;
	} while (index >= count);
	return index;
}
