/* Random streams. Each piece of work takes a stream of its own, so that results do not depend on threads. */
#pragma once

#include "base/common.h"

struct random {
	uint64_t key, drawn;
};

/* Streams of one seed with different numbers are independent. */
struct random random_stream(uint64_t seed, uint64_t number);

/* A seed from the system, for a user who gave none. */
uint64_t random_fresh_seed(void);

uint64_t random_bits(struct random *random);
double random_uniform(struct random *random); /* in [0, 1) */
double random_normal(struct random *random);
size_t random_below(struct random *random, size_t bound);

/* Fills order with 0 to count - 1, shuffled. */
void random_permutation(struct random *random, size_t *order, size_t count);
