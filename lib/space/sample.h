/* Drawing points, from a space or from a pool. */
#pragma once

#include "csv/writer.h"
#include "space/design.h"

#define SAMPLE_ENDLESS SIZE_MAX

struct sample_settings {
	const struct space *space; /* may be NULL with a pool */
	const struct design *design;
	size_t count;
	uint64_t seed;
	bool replace;
	const char *const *except_paths;
	size_t except_count;
};

/* Each writes a header and up to `count` rows, and sets how many those were. */
MUST_USE bool sample_space(const struct sample_settings *settings, struct writer *writer, size_t *written,
			   struct error *error);
MUST_USE bool sample_pool(const struct sample_settings *settings, const char *path, struct writer *writer,
			  size_t *written, struct error *error);
