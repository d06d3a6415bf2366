/* 64-bit hashes for ids, seeds and look-up. Stored files depend on them, so they must never change. */
#pragma once

#include "base/common.h"

/* Folds a value into a hash, with the finaliser of Steele, Lea and Flood's SplitMix64. */
static inline uint64_t hash_mix(uint64_t hash, uint64_t value)
{
	uint64_t mixed = (hash ^ (hash >> 32)) * 0xd6e8feb86659fd93U + value + 0x9e3779b97f4a7c15U;

	mixed = (mixed ^ (mixed >> 30)) * 0xbf58476d1ce4e5b9U;
	mixed = (mixed ^ (mixed >> 27)) * 0x94d049bb133111ebU;
	return mixed ^ (mixed >> 31);
}

uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t length);
uint64_t hash_text(uint64_t hash, const char *text);

/* Equal numbers hash alike: 0 as -0, and every NaN as every other. */
uint64_t hash_numbers(uint64_t hash, const double *numbers, size_t count);
