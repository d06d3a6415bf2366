#include "base/buffer.h"

#include "base/memory.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

char *buffer_reserve(struct buffer *buffer, size_t extra)
{
	if (buffer->length + extra >= buffer->capacity)
		buffer->bytes = memory_reserve(buffer->bytes, &buffer->capacity, buffer->length + extra + 1, 1);
	return buffer->bytes + buffer->length;
}

void buffer_advance(struct buffer *buffer, size_t filled)
{
	buffer->length += filled;
	buffer->bytes[buffer->length] = '\0';
}

void buffer_add(struct buffer *buffer, const void *bytes, size_t length)
{
	char *end = buffer_reserve(buffer, length);

	if (length)
		memcpy(end, bytes, length);
	buffer_advance(buffer, length);
}

void buffer_add_text(struct buffer *buffer, const char *text)
{
	buffer_add(buffer, text, strlen(text));
}

void buffer_format(struct buffer *buffer, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);

	const size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);

	va_end(arguments);
	va_start(arguments, format);
	vsnprintf(buffer_reserve(buffer, length), length + 1, format, arguments);
	va_end(arguments);
	buffer_advance(buffer, length);
}

void buffer_clear(struct buffer *buffer)
{
	buffer->length = 0;
	buffer_add(buffer, "", 0);
}

void buffer_release(struct buffer *buffer)
{
	free(buffer->bytes);
	*buffer = (struct buffer){ 0 };
}
