/* What every Check program shares: its main, and an arena and a seeded stream that are fresh for each test. */
#pragma once

#include "base/arena.h"
#include "base/error.h"
#include "base/random.h"

#include <check.h>

extern struct arena *test_arena;
extern struct random test_random;
extern struct error test_error;

/* Each test file defines this. */
void add_tests(TCase *tests);

#define ASSERT_OK(call) ck_assert_msg((call), "%s", test_error.message)

/* The call fails, with these words in its message. */
#define ASSERT_FAILS(call, words)                                                                                      \
	do {                                                                                                           \
		ck_assert(!(call));                                                                                    \
		ck_assert_msg(test_error_says(words), "no '%s' in: %s", words, test_error.message);                    \
	} while (0)

bool test_error_says(const char *words);
