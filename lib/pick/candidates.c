#include "pick/candidates.h"

#include "space/gather.h"

#include <math.h>

enum {
	BLOCK_ROWS = 2048
};

bool candidates_open(struct candidates *candidates, struct arena *arena, const struct space *space,
		     struct reader *reader, struct error *error)
{
	*candidates = (struct candidates){
		.space = space,
		.reader = reader,
		.binding = binding_create(arena, space, reader_header(reader), NEED_POINT, error),
		.rows = table_create(reader_header(reader)),
		.points = arena_doubles(arena, BLOCK_ROWS * space->input_count),
	};
	return candidates->binding;
}

static bool read_point(const struct candidates *candidates, const struct row *row, double *point, struct error *error)
{
	if (!binding_read(candidates->binding, row, candidates->space->input_count, point, error))
		return false;
	for (size_t v = 0; v < candidates->space->input_count; v++)
		if (isnan(point[v]))
			return FAIL_CELL(row, binding_column(candidates->binding, v), error,
					 "a point to try needs a value here; fill it in or remove the row");
	return true;
}

enum read_status candidates_next(struct candidates *candidates, struct error *error)
{
	const enum read_status status = table_refill(candidates->rows, candidates->reader, BLOCK_ROWS, error);

	for (size_t i = 0; status == READ_ROW && i < table_rows(candidates->rows); i++) {
		const struct row row = table_row(candidates->rows, i);

		if (!read_point(candidates, &row, candidates->points + i * candidates->space->input_count, error))
			return READ_ERROR;
		candidates->total++;
	}
	return status;
}

void candidates_close(struct candidates *candidates)
{
	table_free(candidates->rows);
}

static bool read_rest(struct candidates *blocks, struct buffer *all, struct error *error)
{
	const size_t inputs = blocks->space->input_count;
	enum read_status status;

	while ((status = candidates_next(blocks, error)) == READ_ROW) {
		const struct row first = table_row(blocks->rows, 0);

		if (!gather_check_size(&first, blocks->total, inputs, error))
			return false;
		buffer_add(all, blocks->points, table_rows(blocks->rows) * inputs * sizeof(double));
	}
	return status == READ_END;
}

bool candidates_read_all(const char *path, const struct space *space, struct point_list *points, struct error *error)
{
	if (!path)
		return true;

	struct reader *reader = reader_open(path, error);
	struct arena *scratch = arena_create();
	struct candidates blocks = { 0 };
	struct buffer all = { 0 };
	const bool ok =
		reader && candidates_open(&blocks, scratch, space, reader, error) && read_rest(&blocks, &all, error);

	*points = (struct point_list){ (double *)all.bytes, blocks.total };
	candidates_close(&blocks);
	arena_free(scratch);
	reader_close(reader);
	return ok;
}
