#include "cli/spelling.h"

#include <ctype.h>
#include <stdio.h>
#include <string.h>

enum {
	LONGEST_WORD = 48,
	LETTERS_PER_EDIT = 3, /* with more edits than that, a guess is more often wrong than right */
};

static bool same_letter(char a, char b)
{
	return tolower((unsigned char)a) == tolower((unsigned char)b);
}

/* Levenshtein's distance, in which swapping two neighbours is also one edit. */
static size_t edits_between(const char *a, size_t a_length, const char *b, size_t b_length)
{
	size_t edits[LONGEST_WORD + 1][LONGEST_WORD + 1] = { 0 };

	for (size_t i = 0; i <= a_length; i++) {
		for (size_t j = 0; j <= b_length; j++) {
			size_t best = i + j;

			if (i && j)
				best = size_min(size_min(edits[i - 1][j], edits[i][j - 1]) + 1,
						edits[i - 1][j - 1] + !same_letter(a[i - 1], b[j - 1]));
			if (i > 1 && j > 1 && same_letter(a[i - 1], b[j - 2]) && same_letter(a[i - 2], b[j - 1]))
				best = size_min(best, edits[i - 2][j - 2] + 1);
			edits[i][j] = best;
		}
	}
	return edits[a_length][b_length];
}

void spelling_offer(struct spelling *spelling, const char *prefix, const char *name)
{
	const size_t typed_length = strlen(spelling->typed), length = strlen(name);

	if (size_max(typed_length, length) > LONGEST_WORD)
		return;

	const size_t edits = edits_between(spelling->typed, typed_length, name, length);

	if (edits * LETTERS_PER_EDIT > size_max(typed_length, length) || (*spelling->hint && edits >= spelling->edits))
		return;
	spelling->edits = edits;
	snprintf(spelling->hint, sizeof(spelling->hint), "; did you mean %s%s?", prefix, name);
}
