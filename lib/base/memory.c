#include "base/memory.h"

#include <errno.h>
#include <setjmp.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/mman.h>

enum {
	HUGE_PAGE = 1 << 21
};

static _Thread_local jmp_buf *guard;

static void *checked(void *memory)
{
	if (memory)
		return memory;
	if (guard)
		longjmp(*guard, 1);
	fprintf(stderr, "hone %s: out of memory\n", program_invocation_short_name);
	_Exit(2);
}

void *memory_new(size_t count, size_t size)
{
	return checked(calloc(size_max(count, 1), size_max(size, 1)));
}

void *memory_resize(void *memory, size_t count, size_t size)
{
	return checked(reallocarray(memory, size_max(count, 1), size_max(size, 1)));
}

void *memory_block(size_t *bytes)
{
	if (*bytes < HUGE_PAGE / 4)
		return checked(malloc(*bytes));
	*bytes = (*bytes + HUGE_PAGE - 1) / HUGE_PAGE * HUGE_PAGE;

	void *block = checked(aligned_alloc(HUGE_PAGE, *bytes));

	madvise(block, *bytes, MADV_HUGEPAGE); /* only a hint, so its failure is none */
	return block;
}

void *memory_reserve(void *memory, size_t *capacity, size_t needed, size_t size)
{
	if (memory && needed <= *capacity)
		return memory;
	*capacity = size_max(size_max(needed, 2 * *capacity), 16);
	return memory_resize(memory, *capacity, size);
}

bool memory_guard(bool (*work)(void *context, struct error *error), void *context, struct error *error)
{
	jmp_buf here, *const outer = guard;
	volatile bool done = false;

	guard = &here;
	if (setjmp(here))
		error_set(error, "out of memory");
	else
		done = work(context, error);
	guard = outer;
	return done;
}
