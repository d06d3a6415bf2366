/* The only C++ in hone: C has neither a fast parser nor a printer of shortest digits. */
extern "C" {
#include "csv/number.h"
}

#include <charconv>
#include <cmath>
#include <cstring>
#include <fast_float/fast_float.h>

bool number_parse(const char *text, double *value)
{
	const char *start = text + (text[0] == '+' && text[1] != '-'), *end = start + std::strlen(start);
	const auto result = fast_float::from_chars(start, end, *value);

	return result.ec == std::errc() && result.ptr == end && std::isfinite(*value);
}

size_t number_format(double value, char text[NUMBER_TEXT_SIZE])
{
	/* The shortest form of 200000 is 2e+05, which a program that wants a whole number would read as 2. */
	const double largest_plain = 0x1p63;
	char *end = text, *const limit = text + NUMBER_TEXT_SIZE - 1;

	if (std::fabs(value) < largest_plain && static_cast<double>(static_cast<int64_t>(value)) == value)
		end = std::to_chars(text, limit, static_cast<int64_t>(value)).ptr;
	else if (std::isfinite(value))
		end = std::to_chars(text, limit, value).ptr;
	*end = '\0';
	return static_cast<size_t>(end - text);
}
