/* A whole test: trials in, and marked rows or a summary out. */
#pragma once

#include "score/requirement.h"
#include "score/source.h"

enum {
	TEST_MOST_SILENT_ROWS = 20000000 /* past this many with nothing written, the input is taken to be endless */
};

struct test_settings {
	const struct model *model; /* with none of these three, the table has ready predictions */
	const struct space *space;
	const char *success;
	const char *const *tolerances; /* each T or Y=T */
	size_t tolerance_count;
	const struct requirement *requirements;
	size_t requirement_count;
	bool summary;
	uint64_t seed;
	size_t threads;
};

struct test_result {
	const struct score *scores;
	size_t score_count;
	size_t trained_on, failed, incomplete; /* the rows that were not scored, by cause */
};

/* Leaves the scores in the arena. With requirements it reads to the end even if the next stage has left. */
MUST_USE bool test_trials(struct arena *arena, const struct test_settings *settings, struct reader *reader,
			  struct writer *writer, struct test_result *result, struct error *error);
