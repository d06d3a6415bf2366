#include "model/annotate.h"

#include "base/parallel.h"
#include "csv/table.h"
#include "model/anatomy.h"
#include "model/prediction.h"
#include "space/binding.h"

enum {
	CHUNKS = 32, /* in a block of rows; a thread takes one at a time */
	CHUNK_ROWS = 256,
	SEARCH_CHUNK_ROWS = 8, /* where each row needs a search for its actions */
};

struct chunk {
	struct buffer text;
	struct annotate_counts counts;
	bool ok;
	struct error error;
};

struct stream {
	const struct model *model;
	const struct annotate_settings *settings;
	const struct wish *wish;
	const struct binding *binding;
	const struct extension *extension;
	size_t added, chunk_rows, rows_before;
	struct reader *reader;
	struct table *block, *next;
	bool read_ahead;
	enum read_status next_status;
	struct error *read_error;
	struct chunk chunks[CHUNKS];
	struct arena **scratch;
	struct policy **policies;
};

static bool set_actions(const struct stream *stream, size_t index, size_t worker, double *point, enum outcome *outcome,
			struct error *error)
{
	const struct space *space = stream->model->space;
	const struct row row = table_row(stream->block, index);
	struct random random = random_stream(stream->settings->seed, stream->rows_before + index);
	struct goal goal;

	for (size_t v = 0; v < space->input_count; v++) {
		point[v] = 0;
		if (space->variables[v].role == ROLE_INPUT &&
		    !binding_read_one(stream->binding, &row, v, &point[v], error))
			return false;
	}

	const bool whole = point_is_whole(space, point);

	if (!wish_goal(stream->wish, space, &row, &goal, error))
		return false;
	*outcome = policy_choose(stream->policies[worker], goal, stream->settings->explore ? &random : NULL, point);
	return *outcome != OUTCOME_NO_ACTION || !whole ||
	       FAIL(error, "%s, line %zu: the constraints allow no action in this situation", row.source, row.line);
}

/* Writes the chunk's rows as far as the first that is at fault. */
static void annotate_chunk(struct stream *stream, size_t index, size_t worker)
{
	struct chunk *chunk = &stream->chunks[index];
	struct arena *scratch = stream->scratch[worker];
	const struct arena_mark mark = arena_mark(scratch);
	const size_t inputs = stream->model->space->input_count, first = index * stream->chunk_rows;
	const size_t rows = size_min(stream->chunk_rows, table_rows(stream->block) - first);
	double *points = arena_doubles(scratch, rows * inputs);
	enum outcome *outcomes = ARENA_NEW(scratch, enum outcome, rows);
	struct prediction prediction = { stream->model, stream->wish, points, outcomes, NULL, NULL };
	const char **cells = ARENA_NEW(scratch, const char *, stream->added);
	char(*texts)[NUMBER_TEXT_SIZE] = arena_take(scratch, stream->added, NUMBER_TEXT_SIZE);
	size_t good = 0;

	for (; good < rows; good++) {
		const struct row row = table_row(stream->block, first + good);
		double *point = points + good * inputs;

		if (stream->wish ? !set_actions(stream, first + good, worker, point, &outcomes[good], &chunk->error)
				 : !binding_read(stream->binding, &row, inputs, point, &chunk->error))
			break;
	}
	chunk->ok = good == rows;
	chunk->counts = (struct annotate_counts){ .rows = good };
	prediction_make(scratch, &prediction, good);
	buffer_clear(&chunk->text);

	struct writer *writer = writer_open_buffer(&chunk->text);

	for (size_t i = 0; i < good; i++) {
		const struct row row = table_row(stream->block, first + i);

		prediction_cells(&prediction, i, cells, texts);
		extension_write_row(stream->extension, writer, &row, cells);
		chunk->counts.incomplete += !point_is_whole(stream->model->space, points + i * inputs);
		chunk->counts.out_of_reach += outcomes[i] == OUTCOME_OUT_OF_REACH;
	}
	chunk->ok = writer_close(writer, chunk->ok, &chunk->error);
	arena_rewind(scratch, mark);
}

static void read_next(struct stream *stream)
{
	stream->next_status =
		table_refill(stream->next, stream->reader, CHUNKS * stream->chunk_rows, stream->read_error);
}

/* The first task reads the next block, if that means no waiting. */
static void work(void *context, size_t task, size_t worker)
{
	struct stream *stream = context;

	if (task)
		annotate_chunk(stream, task - 1, worker);
	else if (stream->read_ahead)
		read_next(stream);
}

static bool annotate_block(struct stream *stream, struct writer *writer, struct annotate_counts *counts,
			   struct error *error)
{
	const size_t chunks = (table_rows(stream->block) + stream->chunk_rows - 1) / stream->chunk_rows;

	stream->rows_before = counts->rows;
	stream->read_ahead = reader_ready(stream->reader);
	parallel_for(1 + chunks, chunks > 1 ? stream->settings->threads : 1, work, stream);
	for (const struct chunk *chunk = stream->chunks; chunk < stream->chunks + chunks; chunk++) {
		writer_rows(writer, &chunk->text);
		counts->rows += chunk->counts.rows;
		counts->incomplete += chunk->counts.incomplete;
		counts->out_of_reach += chunk->counts.out_of_reach;
		if (!chunk->ok) {
			*error = chunk->error;
			return false;
		}
	}
	return true;
}

static bool annotate_all(struct stream *stream, struct writer *writer, struct annotate_counts *counts,
			 struct error *error)
{
	extension_write_header(stream->extension, writer);
	for (;;) {
		struct table *const used = stream->block;

		if (stream->next_status != READ_ERROR && !writer_flush(writer, error))
			return false;
		if (!stream->read_ahead)
			read_next(stream);
		if (stream->next_status != READ_ROW)
			return stream->next_status == READ_END;
		stream->block = stream->next;
		stream->next = used;
		if (!annotate_block(stream, writer, counts, error))
			return false;
	}
}

static bool prepare(struct arena *arena, struct stream *stream, struct error *error)
{
	const struct annotate_settings *settings = stream->settings;
	const struct space *space = stream->model->space;
	const struct header *header = reader_header(stream->reader);
	struct wish *wish = settings->wish ? ARENA_NEW(arena, struct wish, 1) : NULL;
	const char **names;

	if (wish && !wish_parse(space, settings->aim, settings->wish, header, wish, error))
		return false;
	stream->wish = wish;
	stream->chunk_rows = wish ? SEARCH_CHUNK_ROWS : CHUNK_ROWS;
	stream->added = prediction_names(arena, stream->model, wish, &names);
	stream->extension = extension_create(arena, header, names, stream->added);
	stream->binding = binding_create(arena, space, header, wish ? NEED_SITUATION : NEED_POINT, error);
	for (size_t worker = 0; wish && worker < settings->threads; worker++)
		stream->policies[worker] = policy_create(stream->model);
	return stream->binding;
}

bool annotate(const struct model *model, const struct annotate_settings *settings, struct reader *reader,
	      struct writer *writer, struct annotate_counts *counts, struct error *error)
{
	struct arena *arena = arena_create();
	struct stream *stream = ARENA_NEW(arena, struct stream, 1);

	*counts = (struct annotate_counts){ 0 };
	stream->model = model;
	stream->settings = settings;
	stream->reader = reader;
	stream->read_error = error;
	stream->block = table_create(reader_header(reader));
	stream->next = table_create(reader_header(reader));
	stream->scratch = arena_children(arena, settings->threads);
	stream->policies = ARENA_NEW(arena, struct policy *, settings->threads);

	const bool ok = prepare(arena, stream, error) && annotate_all(stream, writer, counts, error);

	for (size_t worker = 0; worker < settings->threads; worker++)
		policy_free(stream->policies[worker]);
	for (size_t chunk = 0; chunk < CHUNKS; chunk++)
		buffer_release(&stream->chunks[chunk].text);
	table_free(stream->block);
	table_free(stream->next);
	arena_free(arena);
	return ok;
}
