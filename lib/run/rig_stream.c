/* Trials shared among long-lived commands, one for each job. */
#include "run/stream.h"

#include "run/pattern.h"

enum {
	DESCRIPTORS_A_JOB = 2
};

struct streams {
	struct stream_common common;
	struct stream *items;
	size_t count;
};

/* The words are the same for every row, so a {column} among them is a mistake. */
static bool check_word(const struct header *header, const char *word, struct error *error)
{
	for (size_t i = 0; i < header->count; i++)
		if (pattern_names(word, header->names[i]))
			return FAIL(error,
				    "{%s} cannot be filled in with --stream, whose command reads the rows from stdin",
				    header->names[i]);
	return true;
}

static void *streams_open(const struct rig_setup *setup, struct error *error)
{
	const struct run_settings *settings = setup->settings;
	struct streams *streams = ARENA_NEW(setup->arena, struct streams, 1);

	streams->common = (struct stream_common){ .setup = *setup,
						  .request = request_create(setup->arena, setup->header),
						  .words = words_parse(setup, NULL, error) };
	for (size_t i = 0; i < settings->word_count; i++)
		if (!streams->common.words || !check_word(setup->header, settings->words[i], error))
			return NULL;
	streams->count = settings->jobs;
	streams->items = ARENA_NEW(setup->arena, struct stream, streams->count);
	for (size_t i = 0; i < streams->count; i++)
		streams->items[i] = (struct stream){ .common = &streams->common, .slot = i };
	return process_reserve_descriptors(settings->jobs, DESCRIPTORS_A_JOB, error) ? streams : NULL;
}

static size_t load(const struct stream *stream)
{
	return stream_is_running(stream) ? 2 * stream->waiting.count : 1;
}

/* An idle one comes first, then a new one, then the one that holds least. NULL if none has room. */
static struct stream *least_loaded(const struct streams *streams)
{
	struct stream *best = NULL;

	for (struct stream *stream = streams->items; stream < streams->items + streams->count; stream++)
		if (stream_has_room(stream) && (!best || load(stream) < load(best)))
			best = stream;
	return best;
}

static bool streams_have_room(void *state)
{
	return least_loaded(state);
}

static bool streams_start(void *state, struct trial *trial, struct error *error)
{
	return stream_give(least_loaded(state), trial, error);
}

static bool streams_prepare(void *state, enum rig_outlook outlook, struct watch *watch)
{
	struct streams *streams = state;
	bool is_busy = false;

	for (size_t i = 0; i < streams->count; i++)
		if (stream_is_running(&streams->items[i])) {
			stream_prepare(&streams->items[i], outlook, watch);
			is_busy = true;
		}
	return is_busy;
}

static void streams_advance(void *state, const struct watch *watch, struct trouble *trouble)
{
	struct streams *streams = state;

	for (size_t i = 0; i < streams->count; i++)
		if (stream_is_running(&streams->items[i]))
			stream_advance(&streams->items[i], watch, trouble);
}

static void streams_close(void *state)
{
	words_release(((struct streams *)state)->common.words);
}

const struct rig stream_rig = {
	.open = streams_open,
	.has_room = streams_have_room,
	.start = streams_start,
	.prepare = streams_prepare,
	.advance = streams_advance,
	.close = streams_close,
};
