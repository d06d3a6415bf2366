/* A learner's parameters, written and read one piece after another. */
#pragma once

#include "learn/learner.h"

#include <math.h>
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

/* Takes the next numbers; NULL if there are too few, and from then on. */
static inline const double *unpack(struct numbers *rest, size_t count)
{
	const double *items = count <= rest->count ? rest->items : NULL;

	*rest = items ? (struct numbers){ items + count, rest->count - count } : (struct numbers){ 0 };
	return items;
}

/* Takes a whole number from low to high. One that is out of range fails as too few would, and gives `low`. */
static inline size_t unpack_size(struct numbers *rest, size_t low, size_t high)
{
	const double *item = unpack(rest, 1);

	if (item && *item >= (double)low && *item <= (double)high && *item == floor(*item))
		return (size_t)*item;
	*rest = (struct numbers){ 0 };
	return low;
}
