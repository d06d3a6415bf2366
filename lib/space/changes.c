#include "space/changes.h"

#include "space/words.h"

#include <string.h>

struct changes {
	struct arena *arena;
	struct buffer text;
};

static void add(struct changes *changes, const char *subject, const char *change)
{
	buffer_format(&changes->text, "%s%s %s", changes->text.length ? "; " : "", subject, change);
}

static bool listed(const char *text, const char *const *list, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (strcmp(text, list[i]) == 0)
			return true;
	return false;
}

/* Notes the texts of the first list that the second lacks. */
static void add_unlisted(struct changes *changes, const char *subject, const char *change, const char *const *texts,
			 size_t count, const char *const *others, size_t other_count)
{
	for (size_t i = 0; i < count; i++)
		if (!listed(texts[i], others, other_count))
			add(changes, subject, arena_format(changes->arena, "%s '%s'", change, texts[i]));
}

static void compare_words(struct changes *changes, const char *name, const char *what, const char *before,
			  const char *after)
{
	if (strcmp(before, after) != 0)
		add(changes, name,
		    arena_format(changes->arena, "had %s %s, and now has %s", what, *before ? before : "blank",
				 *after ? after : "none"));
}

static void compare_numbers(struct changes *changes, const char *name, const char *what, double before, double after)
{
	char before_text[NUMBER_TEXT_SIZE], after_text[NUMBER_TEXT_SIZE];

	number_format(before, before_text);
	number_format(after, after_text);
	compare_words(changes, name, what, before_text, after_text);
}

static void compare_variables(struct changes *changes, const struct variable *before, const struct variable *after)
{
	const char *name = before->name;

	compare_words(changes, name, "role", role_words[before->role], role_words[after->role]);
	compare_words(changes, name, "type", type_words[before->type], type_words[after->type]);
	if (before->type != TYPE_CHOICE && after->type != TYPE_CHOICE) {
		compare_numbers(changes, name, "min", before->min, after->min);
		compare_numbers(changes, name, "max", before->max, after->max);
	}
	add_unlisted(changes, name, "has lost the level", before->levels, before->level_count, after->levels,
		     after->level_count);
	add_unlisted(changes, name, "has the new level", after->levels, after->level_count, before->levels,
		     before->level_count);
}

const char *space_changes(struct arena *arena, const struct space *before, const struct space *after)
{
	struct changes changes = { .arena = arena };

	for (size_t i = 0; i < before->count; i++) {
		const size_t found = space_find(after, before->variables[i].name);

		if (found == NOT_FOUND)
			add(&changes, before->variables[i].name, "is gone");
		else
			compare_variables(&changes, &before->variables[i], &after->variables[found]);
	}
	for (size_t i = 0; i < after->count; i++)
		if (space_find(before, after->variables[i].name) == NOT_FOUND)
			add(&changes, after->variables[i].name, "is new");
	add_unlisted(&changes, "it", "has lost the constraint", before->constraints, before->constraint_count,
		     after->constraints, after->constraint_count);
	add_unlisted(&changes, "it", "has the new constraint", after->constraints, after->constraint_count,
		     before->constraints, before->constraint_count);

	const char *words = changes.text.length ? arena_text(arena, changes.text.bytes) : NULL;

	buffer_release(&changes.text);
	return words;
}
