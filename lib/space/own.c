#include "space/own.h"

#include <string.h>
#include <strings.h>

/* Whether the table predicts the output whose name is the first `length` bytes of this one. */
static bool is_predicted(const struct header *header, const char *name, size_t length)
{
	for (size_t i = 0; i < header->count; i++)
		if (!strncasecmp(header->names[i], name, length) && !strcasecmp(header->names[i] + length, "_pred"))
			return true;
	return false;
}

static bool is_derived_ending(const char *ending)
{
	static const char *const endings[] = { "_pred", "_sd", "_noise", "_prob", "_error", "_reachable" };

	for (size_t i = 0; i < COUNT_OF(endings); i++)
		if (!strcasecmp(ending, endings[i]))
			return true;
	return !strncasecmp(ending, "_prob_", strlen("_prob_"));
}

bool name_is_derived_from(const char *name, const char *output)
{
	return !strncasecmp(name, output, strlen(output)) && is_derived_ending(name + strlen(output));
}

enum column_origin name_origin(const char *name)
{
	if (name_equal(name, "miss") || name_equal(name, "error_size") || name_equal(name, "trial_failure"))
		return COLUMN_DERIVED;
	return strncasecmp(name, "trial_", strlen("trial_")) ? COLUMN_USER : COLUMN_TRIAL;
}

enum column_origin column_origin(const struct header *header, size_t column)
{
	const char *name = header->names[column];

	if (name_origin(name) != COLUMN_USER)
		return name_origin(name);
	for (const char *ending = name; (ending = strchr(ending, '_')); ending++)
		if (is_derived_ending(ending) && is_predicted(header, name, (size_t)(ending - name)))
			return COLUMN_DERIVED;
	return COLUMN_USER;
}
