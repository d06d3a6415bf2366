#include "score/errormap.h"

#include "base/memory.h"
#include "space/binding.h"
#include "space/gather.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Where a table has what is known of one output. */
struct output_columns {
	size_t measured, predicted, chance, error, doubt, noise;
};

struct collector {
	struct tested *tested;
	struct space *space; /* of the map */
	struct binding *binding;
	size_t miss_column, size_column;
	struct output_columns *outputs; /* NULL if residuals are not wanted */
	size_t capacity;
	double *sizes; /* for each row, until it is known whether any row has a miss */
	bool has_misses, has_sizes;
};

/* The constraints stay behind, since they may speak of actions. */
static struct space *map_space(struct arena *arena, const struct space *space)
{
	struct space *map = ARENA_NEW(arena, struct space, 1);

	*map = (struct space){ .output_count = 1, .cost = NOT_FOUND, .weight = NOT_FOUND };
	map->variables = ARENA_NEW(arena, struct variable, space->input_count + 1);
	for (size_t i = 0; i < space->input_count; i++)
		if (space->variables[i].role == ROLE_INPUT)
			map->variables[map->input_count++] = space->variables[i];
	map->variables[map->input_count] =
		(struct variable){ .name = "miss", .role = ROLE_OUTPUT, .type = TYPE_BOOL, .min = NAN, .max = NAN };
	map->count = map->input_count + 1;
	return map;
}

static struct output_columns *find_outputs(struct arena *arena, const struct space *space, const struct header *header)
{
	struct output_columns *outputs = ARENA_NEW(arena, struct output_columns, space->output_count);

	for (size_t i = 0; i < space->output_count; i++) {
		const struct variable *output = &space->variables[space->input_count + i];
		const char *name = output->name;
		const bool is_number = output->type != TYPE_BOOL && output->type != TYPE_CHOICE;

		outputs[i] = (struct output_columns){
			.measured = output->type == TYPE_CHOICE ? NOT_FOUND : header_find(header, name),
			.predicted = is_number ? header_find(header, arena_format(arena, "%s_pred", name)) : NOT_FOUND,
			.chance = header_find(header, arena_format(arena, "%s_prob", name)),
			.error = header_find(header, arena_format(arena, "%s_error", name)),
			.doubt = header_find(header, arena_format(arena, "%s_sd", name)),
			.noise = header_find(header, arena_format(arena, "%s_noise", name)),
		};
	}
	return outputs;
}

/* These columns only inform a hint, so what cannot be read in them counts as missing. */
static double value_at(const struct row *row, size_t column)
{
	double value;

	return column != NOT_FOUND && (cell_number(row->cells[column], &value) || cell_bool(row->cells[column], &value))
		       ? value
		       : NAN;
}

static struct residual read_residual(const struct output_columns *columns, const struct row *row)
{
	const double measured = value_at(row, columns->measured), chance = value_at(row, columns->chance);
	const double doubt = pow(value_at(row, columns->doubt), 2), error = value_at(row, columns->error);

	if (!isnan(chance))
		return (struct residual){ chance - measured, doubt, fmax(chance * (1 - chance) - fmax(doubt, 0), 0) };
	return (struct residual){ isnan(error) ? value_at(row, columns->predicted) - measured : error, doubt,
				  pow(value_at(row, columns->noise), 2) };
}

static void make_room(struct collector *collector)
{
	struct tested *tested = collector->tested;
	struct trials *trials = tested->trials;

	if (trials->rows < collector->capacity)
		return;
	collector->sizes = memory_reserve(collector->sizes, &collector->capacity, trials->rows + 1, sizeof(double));
	trials->values = memory_resize(trials->values, collector->capacity * trials->space->count, sizeof(double));
	if (collector->outputs)
		tested->residuals = memory_resize(tested->residuals, collector->capacity * tested->output_count,
						  sizeof(struct residual));
}

static bool add_row(struct collector *collector, const struct row *row, struct error *error)
{
	struct tested *tested = collector->tested;
	struct trials *trials = tested->trials;
	const size_t inputs = trials->space->input_count;

	if (!gather_check_size(row, trials->rows, inputs + 1, error))
		return false;
	make_room(collector);

	double *values = &trials->values[trials->rows * (inputs + 1)], *size = &collector->sizes[trials->rows];

	values[inputs] = *size = NAN;
	if (!binding_read(collector->binding, row, inputs, values, error) ||
	    (collector->miss_column != NOT_FOUND && !row_bool(row, collector->miss_column, &values[inputs], error)) ||
	    (collector->size_column != NOT_FOUND && !row_number(row, collector->size_column, size, error)))
		return false;
	collector->has_misses |= !isnan(values[inputs]);
	collector->has_sizes |= !isnan(*size);
	for (size_t i = 0; collector->outputs && i < tested->output_count; i++)
		tested->residuals[trials->rows * tested->output_count + i] = read_residual(&collector->outputs[i], row);
	trials->rows++;
	return true;
}

static bool is_complete(const double *values, size_t count)
{
	for (size_t i = 0; i < count; i++)
		if (isnan(values[i]))
			return false;
	return true;
}

/* Settles what is learned, and keeps the rows that have it. */
static void finish(struct collector *collector)
{
	struct tested *tested = collector->tested;
	struct trials *trials = tested->trials;
	const size_t width = trials->space->count, outputs = tested->output_count, read = trials->rows;
	const bool learns_size = !collector->has_misses && collector->has_sizes;

	if (learns_size) {
		collector->space->variables[width - 1].name = "error_size";
		collector->space->variables[width - 1].type = TYPE_REAL;
	}
	trials->rows = 0;
	for (size_t i = 0; i < read; i++) {
		double *values = &trials->values[i * width];

		if (learns_size)
			values[width - 1] = fabs(collector->sizes[i]);
		if (!is_complete(values, width))
			continue;
		memmove(&trials->values[trials->rows * width], values, width * sizeof(*values));
		if (tested->residuals)
			memmove(&tested->residuals[trials->rows * outputs], &tested->residuals[i * outputs],
				outputs * sizeof(struct residual));
		trials->rows++;
	}
	trials->skipped = read - trials->rows;
	trials->failed = memory_new(trials->rows, sizeof(*trials->failed));
	trials->ids = memory_new(trials->rows, sizeof(*trials->ids));
}

bool tested_read(struct tested *tested, struct arena *arena, const struct space *space, struct reader *reader,
		 bool wants_residuals, struct error *error)
{
	const struct header *header = reader_header(reader);
	struct collector collector = { .tested = tested,
				       .space = map_space(arena, space),
				       .miss_column = header_find(header, "miss"),
				       .size_column = header_find(header, "error_size"),
				       .outputs = wants_residuals ? find_outputs(arena, space, header) : NULL };
	enum read_status status;
	struct row row;

	*tested = (struct tested){ memory_new(1, sizeof(struct trials)), space->output_count, NULL };
	tested->trials->space = collector.space;
	if (!collector.space->input_count)
		return FAIL(error, "the space has only actions, and an error map is over inputs; add one");
	if (collector.miss_column == NOT_FOUND && collector.size_column == NOT_FOUND)
		return FAIL(error,
			    "%s, line %zu: no column 'miss' or 'error_size'; pass the trials through hone test first",
			    header->source, header->line);
	collector.binding = binding_create(arena, collector.space, header, NEED_SITUATION, error);
	if (!collector.binding)
		return false;
	make_room(&collector);
	do
		status = reader_next(reader, &row, error);
	while (status == READ_ROW && add_row(&collector, &row, error));
	finish(&collector);
	free(collector.sizes);
	return status == READ_END;
}

void tested_release(struct tested *tested)
{
	trials_free(tested->trials);
	free(tested->residuals);
}
