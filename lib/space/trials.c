#include "space/trials.h"

#include "base/memory.h"
#include "space/gather.h"

#include <math.h>
#include <stdlib.h>

enum {
	MAX_ROWS = 20000000,
	MAX_CELLS = 250000000, /* 2 GB of numbers */
};

bool gather_check_size(const struct row *row, size_t rows, size_t columns, struct error *error)
{
	if (rows < MAX_ROWS && rows * columns < MAX_CELLS)
		return true;
	return FAIL(error, "%s, line %zu: past the limit of %d rows or %d cells; is the input endless?", row->source,
		    row->line, MAX_ROWS, MAX_CELLS);
}

bool gather_start(struct gather *gather, struct arena *arena, struct space *space, const struct header *header,
		  struct error *error)
{
	struct trials *trials = memory_new(1, sizeof(*trials));

	*trials = (struct trials){ .space = space,
				   .values = memory_new(space->count, sizeof(double)),
				   .failed = memory_new(1, sizeof(bool)),
				   .ids = memory_new(1, sizeof(uint64_t)) };
	*gather = (struct gather){ arena, space, binding_create(arena, space, header, NEED_TRIAL, error), trials, 1 };
	return gather->binding != NULL;
}

static void make_room(struct gather *gather)
{
	struct trials *trials = gather->trials;

	if (trials->rows < gather->capacity)
		return;
	gather->capacity *= 2;
	trials->values = memory_resize(trials->values, gather->capacity * gather->space->count, sizeof(double));
	trials->failed = memory_resize(trials->failed, gather->capacity, sizeof(bool));
	trials->ids = memory_resize(trials->ids, gather->capacity, sizeof(uint64_t));
}

static bool read_value(struct gather *gather, const struct row *row, size_t index, double *value, struct error *error)
{
	struct variable *variable = &gather->space->variables[index];
	const size_t column = binding_column(gather->binding, index);

	if (!binding_read_one(gather->binding, row, index, value, error))
		return false;
	if (variable->type != TYPE_CHOICE || *value != (double)variable->level_count ||
	    variable_add_level(gather->arena, variable, row->cells[column]))
		return true;
	return FAIL_CELL(row, column, error, "more than %d levels, which is the limit; is this a class?",
			 SPACE_MAX_LEVELS);
}

bool gather_add(struct gather *gather, const struct row *row, struct error *error)
{
	const struct space *space = gather->space;
	struct trials *trials = gather->trials;
	const bool failed = binding_failed(gather->binding, row);
	bool complete = true;

	if (!gather_check_size(row, trials->rows + trials->skipped, space->count, error))
		return false;
	make_room(gather);

	double *values = &trials->values[trials->rows * space->count];

	for (size_t i = 0; i < space->count; i++) {
		if (failed && space->variables[i].role == ROLE_OUTPUT)
			values[i] = NAN;
		else if (!read_value(gather, row, i, &values[i], error))
			return false;
		complete &= i >= space->input_count || !isnan(values[i]);
	}
	trials->failed[trials->rows] = failed;
	trials->ids[trials->rows] = binding_id(gather->binding, row);
	trials->rows += complete;
	trials->skipped += !complete;
	return true;
}

struct trials *gather_finish(struct gather *gather, bool ok)
{
	if (ok)
		return gather->trials;
	trials_free(gather->trials);
	return NULL;
}

struct trials *trials_read(struct arena *arena, struct space *space, struct reader *reader, struct error *error)
{
	struct gather gather;
	struct row row;
	enum read_status status = READ_ERROR;
	bool ok = gather_start(&gather, arena, space, reader_header(reader), error);

	while (ok && (status = reader_next(reader, &row, error)) == READ_ROW)
		ok = gather_add(&gather, &row, error);
	return gather_finish(&gather, ok && status == READ_END);
}

void trials_free(struct trials *trials)
{
	if (!trials)
		return;
	free(trials->values);
	free(trials->failed);
	free(trials->ids);
	free(trials);
}
