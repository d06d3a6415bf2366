#include "base/random.h"

#include "base/hash.h"

#include <math.h>
#include <sys/auxv.h>

struct random random_stream(uint64_t seed, uint64_t number)
{
	return (struct random){ .key = hash_mix(hash_mix(0, seed), number) };
}

uint64_t random_fresh_seed(void)
{
	/* The kernel gives every program 16 random bytes, and this cannot fail. */
	return hash_bytes(0, (const void *)getauxval(AT_RANDOM), 16); /* NOLINT(performance-no-int-to-ptr) */
}

uint64_t random_bits(struct random *random)
{
	return hash_mix(random->key, ++random->drawn * 0x9e3779b97f4a7c15U);
}

double random_uniform(struct random *random)
{
	return (double)(random_bits(random) >> 11) * 0x1p-53;
}

double random_normal(struct random *random)
{
	const double radius = sqrt(-2 * log(1 - random_uniform(random)));

	return radius * cos(2 * M_PI * random_uniform(random));
}

size_t random_below(struct random *random, size_t bound)
{
	return (size_t)(random_uniform(random) * (double)bound);
}

void random_permutation(struct random *random, size_t *order, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		const size_t other = random_below(random, i + 1);

		order[i] = other == i ? i : order[other];
		order[other] = i;
	}
}
