/* Streams rows through a model, on several threads and in constant memory. */
#pragma once

#include "model/policy.h"

struct annotate_settings {
	const char *wish; /* as wish_parse takes it, or NULL to leave the actions as they are */
	enum aim aim;
	bool explore;
	uint64_t seed;
	size_t threads;
};

struct annotate_counts {
	size_t rows, incomplete, out_of_reach;
};

/* Flushes whenever it would have to wait, so that it can answer row by row. */
MUST_USE bool annotate(const struct model *model, const struct annotate_settings *settings, struct reader *reader,
		       struct writer *writer, struct annotate_counts *counts, struct error *error);
