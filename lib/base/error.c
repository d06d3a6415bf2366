#include "base/error.h"

#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

__attribute__((format(printf, 3, 0))) static void compose(struct error *error, const char *ending, const char *format,
							  va_list arguments)
{
	vsnprintf(error->message, sizeof(error->message), format, arguments);

	const size_t length = strlen(error->message);

	if (ending)
		snprintf(error->message + length, sizeof(error->message) - length, ": %.900s", ending);
}

void error_set(struct error *error, const char *format, ...)
{
	va_list arguments;

	va_start(arguments, format);
	compose(error, NULL, format, arguments);
	va_end(arguments);
	error->reader_left = false;
}

void error_set_system(struct error *error, const char *format, ...)
{
	const int cause = errno;
	va_list arguments;

	va_start(arguments, format);
	compose(error, strerror(cause), format, arguments);
	va_end(arguments);
	error->reader_left = cause == EPIPE;
}

void error_prefix(struct error *error, const char *format, ...)
{
	const struct error inner = *error;
	va_list arguments;

	va_start(arguments, format);
	compose(error, inner.message, format, arguments);
	va_end(arguments);
}
