/* Attributes and small macros that every folder uses. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define MUST_USE __attribute__((warn_unused_result))
#define PRINTF_LIKE(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))
#define COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))

/* The index that a search returns when it finds nothing. */
#define NOT_FOUND SIZE_MAX

static inline size_t size_min(size_t a, size_t b)
{
	return a < b ? a : b;
}

static inline size_t size_max(size_t a, size_t b)
{
	return a > b ? a : b;
}

/* Unlike fmin and fmax, this compiles to vector instructions. */
static inline double clamp(double value, double low, double high)
{
	const double raised = value < low ? low : value;

	return raised > high ? high : raised;
}
