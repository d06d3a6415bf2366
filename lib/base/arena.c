#include "base/arena.h"

#include "base/memory.h"

#include <sanitizer/asan_interface.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
	FIRST_BLOCK_BYTES = 1 << 14,
	USUAL_BLOCK_BYTES = (1 << 22) - 64, /* with its head, two huge pages */
	SMALL_ALIGNMENT = 16,
	CACHE_LINE = 64,
};

struct arena_block {
	struct arena_block *next;
	size_t size, used;
	unsigned char bytes[];
};

struct arena {
	struct arena_block *first, *current;
	struct arena *first_child, *sibling;
};

static struct arena_block *block_create(size_t size, struct arena_block *next)
{
	size_t bytes = sizeof(struct arena_block) + size;
	struct arena_block *block = memory_block(&bytes);

	*block = (struct arena_block){ .next = next, .size = bytes - sizeof(*block) };
	ASAN_POISON_MEMORY_REGION(block->bytes, block->size);
	return block;
}

struct arena *arena_create(void)
{
	struct arena *arena = memory_new(1, sizeof(*arena));

	arena->first = arena->current = block_create(FIRST_BLOCK_BYTES, NULL);
	return arena;
}

struct arena *arena_child(struct arena *parent)
{
	struct arena *child = arena_create();

	child->sibling = parent->first_child;
	parent->first_child = child;
	return child;
}

struct arena **arena_children(struct arena *parent, size_t count)
{
	struct arena **children = ARENA_NEW(parent, struct arena *, count);

	for (size_t i = 0; i < count; i++)
		children[i] = arena_child(parent);
	return children;
}

void arena_free(struct arena *arena)
{
	if (!arena)
		return;
	for (struct arena *child = arena->first_child, *sibling; child; child = sibling) {
		sibling = child->sibling;
		arena_free(child);
	}
	for (struct arena_block *block = arena->first, *next; block; block = next) {
		next = block->next;
		free(block);
	}
	free(arena);
}

/* Moves on to the first spare block with this much room, or to a new one. */
static void advance(struct arena *arena, size_t room)
{
	struct arena_block *const full = arena->current, **link = &full->next, *found;

	while (*link && (*link)->size < room)
		link = &(*link)->next;
	if (*link) {
		found = *link;
		*link = found->next;
		found->next = full->next;
	} else {
		found = block_create(size_max(room, size_min(4 * full->size, USUAL_BLOCK_BYTES)), full->next);
	}
	found->used = 0;
	arena->current = full->next = found;
}

static void *take(struct arena *arena, size_t count, size_t size)
{
	/* No allocator can give a quarter of the address space, so an overflow ends as running out of memory. */
	const size_t bytes = size && count > SIZE_MAX / 4 / size ? SIZE_MAX / 4 : count * size;
	const size_t alignment = bytes < CACHE_LINE ? SMALL_ALIGNMENT : CACHE_LINE;

	if (arena->current->size - arena->current->used < bytes + alignment)
		advance(arena, bytes + alignment);

	struct arena_block *block = arena->current;
	/* Always a gap, so that AddressSanitizer sees an overrun. */
	const size_t start = block->used + alignment - (uintptr_t)(block->bytes + block->used) % alignment;

	block->used = start + bytes;
	ASAN_UNPOISON_MEMORY_REGION(block->bytes + start, bytes);
	return block->bytes + start;
}

void *arena_take(struct arena *arena, size_t count, size_t size)
{
	return memset(take(arena, count, size), 0, count * size);
}

double *arena_doubles(struct arena *arena, size_t count)
{
	return take(arena, count, sizeof(double));
}

void *arena_copy(struct arena *arena, const void *items, size_t count, size_t size)
{
	void *copy = take(arena, count, size);

	return count ? memcpy(copy, items, count * size) : copy;
}

char *arena_text(struct arena *arena, const char *text)
{
	return arena_copy(arena, text, strlen(text) + 1, 1);
}

char *arena_format(struct arena *arena, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);

	const size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
	char *text = take(arena, size, 1);

	va_end(arguments);
	va_start(arguments, format);
	vsnprintf(text, size, format, arguments);
	va_end(arguments);
	return text;
}

struct arena_mark arena_mark(const struct arena *arena)
{
	return (struct arena_mark){ arena->current, arena->current->used };
}

void arena_rewind(struct arena *arena, struct arena_mark mark)
{
	for (struct arena_block *block = mark.block; block != arena->current; block = block->next)
		ASAN_POISON_MEMORY_REGION(block->next->bytes, block->next->used);
	ASAN_POISON_MEMORY_REGION(mark.block->bytes + mark.used, mark.block->used - mark.used);
	arena->current = mark.block;
	mark.block->used = mark.used;
}
