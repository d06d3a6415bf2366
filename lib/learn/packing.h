/* A learner's parameters, written one piece after another. */
#pragma once

#include "learn/learner.h"

#include <string.h>

struct packer {
	double *items;
	size_t count;
};

/* The packer must have room. */
static inline void pack(struct packer *packer, const double *items, size_t count)
{
	memcpy(packer->items + packer->count, items, count * sizeof(*items));
	packer->count += count;
}

static inline void pack_one(struct packer *packer, double item)
{
	pack(packer, &item, 1);
}
