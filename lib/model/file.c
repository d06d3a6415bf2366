/* The model file. Each function here both writes its part and reads it. */
#include "model/anatomy.h"

#include "math/linear.h"
#include "model/archive.h"

/* A change to the layout, or to the meaning of any learner's parameters, needs a new version and a migration. */
static const size_t FORMAT_VERSION = 1;

static void transfer_member(struct archive *archive, struct member *member)
{
	const char *learner = member->learner ? member->learner->name : NULL;

	archive_text(archive, "member", &member->name);
	archive_text(archive, "learner", &learner);
	member->learner = learner_find(learner);
	if (!member->learner)
		archive_reject(archive, "the model names a learner that this hone does not have");
	archive_figures(archive, "figures", &member->figures, sizeof(member->figures));
	archive_numbers(archive, "bends", &member->feature_bends);
	archive_numbers(archive, "parameters", &member->parameters);
}

static void transfer_committee(struct archive *archive, struct arena *arena, const char *key,
			       struct committee *committee)
{
	archive_figures(archive, key, &committee->figures, sizeof(committee->figures));
	archive_count(archive, "members", &committee->count, MOST_MEMBERS);
	if (archive_is_reading(archive))
		committee->members = ARENA_NEW(arena, struct member, committee->count);
	for (size_t m = 0; m < committee->count; m++)
		transfer_member(archive, &committee->members[m]);
}

static void transfer_response(struct archive *archive, struct model *model, struct response *response)
{
	transfer_committee(archive, model->arena, "committee", &response->value);
	transfer_committee(archive, model->arena, "noise", &response->scatter);
	archive_numbers(archive, "measured", &response->measured);
	archive_numbers(archive, "held out", &response->held_out);
	archive_numbers(archive, "wild", &response->wild);
	if (response->measured.count != model->tried.count || response->held_out.count != model->tried.count)
		archive_reject(archive, "the model is damaged: its rows do not match");
}

static void transfer_learning(struct archive *archive, struct model *model)
{
	struct numbers tried = { model->tried.x, model->tried.count * model->features };
	size_t kind = model->kind;

	archive_count(archive, "kind", &kind, MODEL_OF_MISSES);
	model->kind = (enum model_kind)kind;
	archive_hashes(archive, "trained on", &model->fingerprints, &model->rows);
	archive_numbers(archive, "tried", &tried);
	model->tried = (struct points){ tried.items, size_min(tried.count / model->features, REMEMBERED_ROWS) };
	for (size_t r = 0; r < model->response_count && archive_is_sound(archive); r++)
		transfer_response(archive, model, &model->responses[r]);
}

void model_write(const struct model *model, struct writer *writer)
{
	struct archive *archive = archive_write(writer);
	struct model same = *model;
	struct buffer space = { 0 };
	size_t version = FORMAT_VERSION;

	space_format(model->space, &space);
	archive_count(archive, "format", &version, FORMAT_VERSION);
	archive_text(archive, "space", (const char **)&space.bytes);
	transfer_learning(archive, &same);
	archive_close(archive);
	buffer_release(&space);
}

static struct model *read_space(struct archive *archive, struct arena *arena)
{
	const char *text;
	size_t version = 0;
	struct error fault;

	archive_count(archive, "format", &version, UINT16_MAX);
	if (version != FORMAT_VERSION)
		archive_reject(
			archive,
			arena_format(arena,
				     "the model has format %zu and needs another hone; this one reads format %zu",
				     version, FORMAT_VERSION));
	archive_text(archive, "space", &text);

	const struct space *space = archive_is_sound(archive) ? space_parse(arena, text, "its space", &fault) : NULL;

	if (!space && archive_is_sound(archive))
		archive_reject(archive, arena_format(arena, "the model is damaged: %s", fault.message));
	if (space && !space->input_count)
		archive_reject(archive, "the model is damaged: its space has no inputs");
	return archive_is_sound(archive) ? model_create(arena, space) : NULL;
}

static bool open_responses(struct model *model, const char *path, struct error *error)
{
	linear_use_one_thread();
	for (size_t r = 0; r < model->response_count; r++)
		if (!response_open(model->arena, &model->responses[r]))
			return FAIL(error,
				    "%s: the model is damaged: a learner's parameters do not fit; train it again",
				    path);
	return true;
}

struct model *model_read(const char *path, struct error *error)
{
	struct arena *arena = arena_create();
	struct archive *archive = archive_read(arena, path, error);
	struct model *model = archive ? read_space(archive, arena) : NULL;

	if (model)
		transfer_learning(archive, model);
	if (archive && archive_close(archive) && model && open_responses(model, path, error))
		return model;
	arena_free(arena);
	return NULL;
}
