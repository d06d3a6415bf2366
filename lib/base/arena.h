/*
 * Memory that is freed all at once. A function that is given an arena leaves its result there; one that is given
 * `scratch` rewinds it before it returns. An arena keeps its blocks when rewound, so work that is repeated allocates
 * only the first time. One thread at a time may use it.
 */
#pragma once

#include "base/common.h"

struct arena;

struct arena_mark {
	struct arena_block *block;
	size_t used;
};

MUST_USE __attribute__((returns_nonnull)) struct arena *arena_create(void);
void arena_free(struct arena *arena); /* accepts NULL */

/* An arena that is freed with its parent, for another thread to fill. */
MUST_USE struct arena *arena_child(struct arena *parent);
MUST_USE struct arena **arena_children(struct arena *parent, size_t count);

/* Zeroed. */
MUST_USE __attribute__((returns_nonnull)) void *arena_take(struct arena *arena, size_t count, size_t size);
#define ARENA_NEW(arena, type, count) ((type *)arena_take(arena, count, sizeof(type)))

/* Not zeroed. */
MUST_USE __attribute__((returns_nonnull)) double *arena_doubles(struct arena *arena, size_t count);

MUST_USE void *arena_copy(struct arena *arena, const void *items, size_t count, size_t size);
MUST_USE char *arena_text(struct arena *arena, const char *text);
MUST_USE PRINTF_LIKE(2) char *arena_format(struct arena *arena, const char *format, ...);

struct arena_mark arena_mark(const struct arena *arena);
void arena_rewind(struct arena *arena, struct arena_mark mark);
