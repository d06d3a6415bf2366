#include "campaign/clerk.h"

#include "base/file.h"

#include <stdlib.h>

/* NULL at the end of the questions, and for a word that was cut short by the death of whoever asked. */
static const char *read_word(struct arena *arena, FILE *questions)
{
	char *bytes = NULL;
	size_t capacity = 0;
	const ssize_t length = getdelim(&bytes, &capacity, '\0', questions);
	const char *word = length > 0 && bytes[length - 1] == '\0' ? arena_text(arena, bytes) : NULL;

	free(bytes);
	return word;
}

static bool answer(const struct campaign_request *request, const char *name, FILE *questions, struct arena *arena,
		   struct buffer *reply, struct error *error)
{
	const struct action *action = action_find(name);
	const char *operands[ACTION_MAX_OPERANDS];

	if (!action)
		return FAIL(error, "no action is called '%.80s'", name);
	for (size_t i = 0; i < action_operand_count(action); i++)
		if (!(operands[i] = read_word(arena, questions)))
			return FAIL(error, "%s takes %zu operands", name, action_operand_count(action));
	return action_run(action, request, operands, reply, error);
}

bool clerk_serve(const struct campaign_request *request, FILE *questions, int replies, struct error *error)
{
	struct arena *arena = arena_create();
	const struct arena_mark empty = arena_mark(arena);
	struct buffer reply = { 0 };
	bool ok = true;

	for (const char *name; ok && (name = read_word(arena, questions)); arena_rewind(arena, empty)) {
		buffer_clear(&reply);
		if (!answer(request, name, questions, arena, &reply, error))
			reply_add(&reply, "error", error->message);
		buffer_add(&reply, "", 1);
		ok = file_write_all(replies, reply.bytes, reply.length, "a reply", error);
	}
	buffer_release(&reply);
	arena_free(arena);
	return ok;
}
