#include "score/source.h"

#include "base/parallel.h"
#include "model/model.h"
#include "space/binding.h"

#include <math.h>
#include <string.h>

enum {
	TASK_ROWS = 256 /* enough for the learners' matrix products to pay */
};

struct model_source {
	const struct model *model;
	const struct space *space;
	struct binding *binding;
	size_t threads;
	struct arena *block_arena, **worker_arenas;
};

/* The rows of one block that can be scored. */
struct block {
	const struct model_source *source;
	size_t count;
	double *points;
	struct comparison **comparisons;
};

static void take_forecast(struct comparison *comparison, const struct variable *output, const struct forecast *forecast,
			  size_t point)
{
	const size_t levels = model_level_count(output);

	comparison->predicted = forecast->value[point];
	if (!forecast->chance)
		comparison->deviation = hypot(forecast->doubt[point], forecast->noise[point]);
	else if (comparison->measured < (double)levels)
		comparison->chance = forecast->chance[point * levels + (size_t)comparison->measured];
	else
		comparison->chance = 0;
}

static void predict_task(void *context, size_t index, size_t worker)
{
	const struct block *block = context;
	const struct space *space = block->source->space;
	const size_t first = index * TASK_ROWS, count = size_min(TASK_ROWS, block->count - first);
	struct arena *scratch = block->source->worker_arenas[worker];
	const struct arena_mark mark = arena_mark(scratch);

	for (size_t output = 0; output < space->output_count; output++) {
		const size_t variable = space->input_count + output;
		const struct forecast forecast = model_predict(
			block->source->model, variable, block->points + first * space->input_count, count, scratch);

		for (size_t i = 0; i < count; i++)
			take_forecast(&block->comparisons[first + i][output], &space->variables[variable], &forecast,
				      i);
		arena_rewind(scratch, mark);
	}
}

static void block_add(struct block *block, const double *values, struct comparison *comparisons)
{
	const struct space *space = block->source->space;

	memcpy(block->points + block->count * space->input_count, values, space->input_count * sizeof(double));
	for (size_t output = 0; output < space->output_count; output++)
		comparisons[output].measured = values[space->input_count + output];
	block->comparisons[block->count++] = comparisons;
}

static bool compare_with_model(struct source *source, const struct table *rows, struct comparison *comparisons,
			       struct error *error)
{
	const struct model_source *state = source->state;
	const struct space *space = state->space;
	const struct arena_mark mark = arena_mark(state->block_arena);
	double *values = arena_doubles(state->block_arena, space->count);
	struct block block = { .source = state,
			       .points = arena_doubles(state->block_arena, table_rows(rows) * space->input_count),
			       .comparisons = ARENA_NEW(state->block_arena, struct comparison *, table_rows(rows)) };

	for (size_t i = 0; i < table_rows(rows); i++) {
		const struct row row = table_row(rows, i);

		if (binding_failed(state->binding, &row))
			source->failed++;
		else if (!binding_read(state->binding, &row, space->input_count + space->output_count, values, error))
			return false;
		else if (model_was_trained_on(state->model, values, binding_id(state->binding, &row)))
			source->trained_on++;
		else
			block_add(&block, values, comparisons + i * space->output_count);
	}
	parallel_for((block.count + TASK_ROWS - 1) / TASK_ROWS, state->threads, predict_task, &block);
	arena_rewind(state->block_arena, mark);
	return true;
}

struct source *source_of_model(struct arena *arena, const struct model *model, const struct header *header,
			       size_t threads, struct error *error)
{
	const struct space *space = model_space(model);
	struct model_source *state = ARENA_NEW(arena, struct model_source, 1);
	struct source *source = ARENA_NEW(arena, struct source, 1);

	*state = (struct model_source){ .model = model,
					.space = space,
					.binding = binding_create(arena, space, header, NEED_TRIAL, error),
					.threads = threads,
					.block_arena = arena_child(arena),
					.worker_arenas = ARENA_NEW(arena, struct arena *, threads) };
	if (!state->binding)
		return NULL;
	for (size_t i = 0; i < threads; i++)
		state->worker_arenas[i] = arena_child(arena);
	*source = (struct source){ .output_count = space->output_count,
				   .scores = ARENA_NEW(arena, struct score, space->output_count),
				   .predicts = space->variables + space->input_count,
				   .compare = compare_with_model,
				   .state = state };
	for (size_t i = 0; i < space->output_count; i++)
		source->scores[i] = (struct score){ .output = source->predicts[i].name,
						    .kind = score_kind_of(&source->predicts[i]),
						    .tolerance = NAN,
						    .has_uncertainty = true };
	return source;
}
