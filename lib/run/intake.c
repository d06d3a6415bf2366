#include "run/intake.h"

#include "base/hash.h"
#include "base/memory.h"
#include "space/own.h"

#include <math.h>
#include <stdlib.h>

static bool is_result(const struct space *space, const char *name)
{
	const size_t variable = space ? space_find(space, name) : NOT_FOUND;

	return variable != NOT_FOUND && variable >= space->input_count;
}

bool intake_open(struct intake *intake, struct arena *arena, struct error *error)
{
	const struct header *header = reader_header(intake->reader);
	const struct space *space = intake->settings->space;

	intake->name_hashes = ARENA_NEW(arena, uint64_t, header->count);
	for (size_t i = 0; i < header->count; i++)
		if (column_origin(header, i) == COLUMN_USER && !is_result(space, header->names[i]))
			intake->name_hashes[i] = name_hash(header->names[i]) | 1;
	if (!space)
		return true;
	intake->values = arena_doubles(arena, space->input_count);
	intake->binding = binding_create(arena, space, header, NEED_POINT, error);
	return intake->binding;
}

void intake_close(struct intake *intake)
{
	map_release(&intake->points);
	free(intake->times);
}

bool intake_ready(struct intake *intake)
{
	return intake->repeats_left || reader_ready(intake->reader);
}

size_t intake_left(struct intake *intake)
{
	const size_t rows = reader_rows_left(intake->reader);

	return rows == NOT_FOUND ? NOT_FOUND : rows * intake->settings->repeat + intake->repeats_left;
}

static bool check_point(const struct intake *intake, struct error *error)
{
	const size_t count = intake->settings->space->input_count;

	if (!binding_read(intake->binding, &intake->row, count, intake->values, error))
		return false;
	for (size_t i = 0; i < count; i++)
		if (isnan(intake->values[i]))
			return FAIL_CELL(&intake->row, binding_column(intake->binding, i), error,
					 "a trial needs a value here; fill it in, or leave the row out");
	return true;
}

/* A sum, so that the order of the columns does not matter. */
static uint64_t hash_point(const struct intake *intake)
{
	uint64_t sum = 0;

	for (size_t i = 0; i < intake->row.header->count; i++)
		if (intake->name_hashes[i])
			sum += hash_text(intake->name_hashes[i], intake->row.cells[i]);
	return sum;
}

static size_t count_visit(struct intake *intake)
{
	const size_t known = intake->points.count, place = map_add(&intake->points, intake->point_hash, known);

	intake->times = memory_reserve(intake->times, &intake->capacity, place + 1, sizeof(size_t));
	if (place == known)
		intake->times[place] = 0;
	return intake->times[place]++;
}

/* The key holds neither seed nor position, so a rerun finds its trials with no seed, and in any order. */
static bool recall(struct intake *intake, struct trial *trial, struct error *error)
{
	trial->key = hash_mix(intake->point_hash, count_visit(intake));

	const size_t index = journal_find(intake->journal, trial->key);

	if (index == NOT_FOUND) {
		while (journal_has_id(intake->journal, trial->id))
			trial->id = hash_mix(trial->id, trial->key);
		return true;
	}

	const struct trial *entry = journal_get(intake->journal, index, error);

	if (!entry)
		return false;
	trial_restore(trial, entry);
	trial->settled = trial->status != TRIAL_PENDING;
	trial->is_recalled = trial->settled;
	return true;
}

enum read_status intake_next(struct intake *intake, struct trial *trial, struct error *error)
{
	const bool is_replicate = intake->repeats_left;

	if (!is_replicate) {
		const enum read_status status = reader_next(intake->reader, &intake->row, error);

		if (status != READ_ROW)
			return status;
		if (intake->binding && !check_point(intake, error))
			return READ_ERROR;
		intake->point_hash = hash_point(intake);
		intake->repeats_left = intake->settings->repeat;
	}
	intake->repeats_left--;
	*trial = (struct trial){ .id = hash_mix(hash_mix(hash_mix(0, intake->settings->seed), intake->position),
						intake->point_hash),
				 .position = intake->position,
				 .source = intake->row.source,
				 .line = intake->row.line,
				 .point = trial->point,
				 .results = trial->results,
				 .reason = trial->reason,
				 .next = trial->next,
				 .is_replicate = is_replicate };
	intake->position++;
	trial_reset(trial);
	fields_clear(&trial->point);
	for (size_t i = 0; i < intake->row.header->count; i++)
		fields_add_text(&trial->point, intake->row.cells[i]);
	return !intake->journal || recall(intake, trial, error) ? READ_ROW : READ_ERROR;
}
