/* Growing text. Start from { 0 }. Once anything has been added, even nothing, the bytes end with a NUL. */
#pragma once

#include "base/common.h"

struct buffer {
	char *bytes;
	size_t length, capacity;
};

/* Room for `extra` more bytes and a NUL, which the caller fills and then passes to buffer_advance. */
MUST_USE char *buffer_reserve(struct buffer *buffer, size_t extra);
void buffer_advance(struct buffer *buffer, size_t filled);

void buffer_add(struct buffer *buffer, const void *bytes, size_t length);
void buffer_add_text(struct buffer *buffer, const char *text);
PRINTF_LIKE(2) void buffer_format(struct buffer *buffer, const char *format, ...);
void buffer_clear(struct buffer *buffer);
void buffer_release(struct buffer *buffer);
