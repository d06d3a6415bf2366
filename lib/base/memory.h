/*
 * Heap memory that is never NULL. Sizes are checked against stated limits before they get here, so running out is
 * rare, and is handled in one place: it ends the innermost memory_guard, or else the process, with status 2.
 */
#pragma once

#include "base/error.h"

/* Zeroed; release it with free. */
MUST_USE __attribute__((returns_nonnull)) void *memory_new(size_t count, size_t size);
MUST_USE __attribute__((returns_nonnull)) void *memory_resize(void *memory, size_t count, size_t size);

/* At least `*bytes`, not cleared; sets how many. A large block is of huge pages, which fault in ten times as fast. */
MUST_USE __attribute__((returns_nonnull)) void *memory_block(size_t *bytes);

/* Makes room for `needed` items in a growing array, doubling *capacity as it must. */
MUST_USE __attribute__((returns_nonnull)) void *memory_reserve(void *memory, size_t *capacity, size_t needed,
							       size_t size);

/* Runs work on this thread, and turns running out of memory into an error, for hosts that must not exit. */
MUST_USE bool memory_guard(bool (*work)(void *context, struct error *error), void *context, struct error *error);
