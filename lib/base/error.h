/* The one error convention: a function returns false or NULL and fills the caller's struct error. */
#pragma once

#include "base/common.h"

struct error {
	char message[1024]; /* "FILE, line N, column NAME: the cause; what to do" */
	bool reader_left;   /* the next stage has had enough, which is no fault */
};

PRINTF_LIKE(2) void error_set(struct error *error, const char *format, ...);

/* As error_set, followed by the words for errno. */
PRINTF_LIKE(2) void error_set_system(struct error *error, const char *format, ...);

/* Puts "CONTEXT: " in front of the message. */
PRINTF_LIKE(2) void error_prefix(struct error *error, const char *format, ...);

/* For `return FAIL(error, ...)`. */
#define FAIL(...) (error_set(__VA_ARGS__), false)
#define FAIL_SYSTEM(...) (error_set_system(__VA_ARGS__), false)
