/* Trials replayed from a table of recorded results. */
#include "run/rig.h"

#include "base/hash.h"
#include "base/map.h"
#include "csv/table.h"
#include "space/binding.h"
#include "space/own.h"

#include <math.h>

struct lookup {
	struct rig_setup setup;
	struct table *table;
	const char **cells;

	size_t key_count;
	size_t *point_keys, *table_keys; /* the input columns, in the points and in the table */
	size_t result_count, *results;
	size_t status, seconds, reason; /* columns of the table, or NOT_FOUND */

	struct map first;  /* from a point to its first row */
	size_t *following; /* each row's next replicate, in a ring */
	size_t *turn;	   /* for a first row, the replicate that was played last */
};

/* The same for 1, 1.0 and true, and for labels that differ in case or spacing. */
static uint64_t cell_key(const char *cell)
{
	double value = NAN;

	if (cell_number(cell, &value) || cell_bool(cell, &value))
		return hash_numbers(0, &value, 1);
	return cell_is_missing(cell) ? 0 : name_hash(cell);
}

static uint64_t point_key(const struct lookup *lookup, const char *const *cells, const size_t *columns)
{
	uint64_t key = 0;

	for (size_t i = 0; i < lookup->key_count; i++)
		key = hash_mix(key, cell_key(cells[columns[i]]));
	return key;
}

static void add_key(struct lookup *lookup, size_t point_column, size_t table_column)
{
	lookup->point_keys[lookup->key_count] = point_column;
	lookup->table_keys[lookup->key_count++] = table_column;
}

static bool match_space(struct lookup *lookup, const struct space *space, struct error *error)
{
	struct arena *arena = lookup->setup.arena;
	const struct binding *point = binding_create(arena, space, lookup->setup.header, NEED_POINT, error);
	const struct binding *recorded =
		point ? binding_create(arena, space, table_header(lookup->table), NEED_TRIAL, error) : NULL;

	for (size_t i = 0; recorded && i < space->count; i++)
		if (i < space->input_count)
			add_key(lookup, binding_column(point, i), binding_column(recorded, i));
		else if (binding_column(recorded, i) != NOT_FOUND)
			lookup->results[lookup->result_count++] = binding_column(recorded, i);
	return recorded;
}

static bool match_names(struct lookup *lookup, struct error *error)
{
	const struct header *recorded = table_header(lookup->table), *header = lookup->setup.header;

	for (size_t i = 0; i < recorded->count; i++) {
		const size_t column = header_find(header, recorded->names[i]);

		if (column_origin(recorded, i) != COLUMN_USER || !*recorded->names[i])
			continue;
		if (column != NOT_FOUND)
			add_key(lookup, column, i);
		else
			lookup->results[lookup->result_count++] = i;
	}
	return lookup->key_count || FAIL(error, "%s shares no column with %s; give the inputs the same names in both",
					 recorded->source, header->source);
}

/* With a space, a cell that does not fit it is the table's fault, and must not pass for a failed trial. */
static bool check_rows(const struct lookup *lookup, const struct space *space, struct error *error)
{
	struct arena *arena = lookup->setup.arena;
	const struct binding *binding = binding_create(arena, space, table_header(lookup->table), NEED_TRIAL, error);
	bool ok = binding;
	double value;

	for (size_t i = 0; ok && i < table_rows(lookup->table); i++) {
		const struct row row = table_row(lookup->table, i);

		for (size_t j = 0; ok && j < space->count; j++)
			if (j >= space->input_count ? !binding_failed(binding, &row)
						    : space->variables[j].type != TYPE_CHOICE)
				ok = binding_read_one(binding, &row, j, &value, error);
	}
	return ok;
}

static void index_rows(struct lookup *lookup)
{
	const size_t rows = table_rows(lookup->table);

	lookup->following = ARENA_NEW(lookup->setup.arena, size_t, rows);
	lookup->turn = ARENA_NEW(lookup->setup.arena, size_t, rows);
	for (size_t i = 0; i < rows; i++) {
		const uint64_t key = point_key(lookup, table_row(lookup->table, i).cells, lookup->table_keys);
		const size_t first = map_add(&lookup->first, key, i);

		lookup->following[first == i ? i : lookup->turn[first]] = i;
		lookup->following[i] = first;
		lookup->turn[first] = i;
	}
}

static void lookup_close(void *state)
{
	struct lookup *lookup = state;

	table_free(lookup->table);
	map_release(&lookup->first);
}

static void *lookup_open(const struct rig_setup *setup, struct error *error)
{
	const struct space *space = setup->settings->space;
	struct table *table = table_read(setup->settings->lookup_path, error);

	if (!table)
		return NULL;

	const struct header *recorded = table_header(table);
	struct lookup *lookup = ARENA_NEW(setup->arena, struct lookup, 1);

	*lookup = (struct lookup){ .setup = *setup,
				   .table = table,
				   .cells = ARENA_NEW(setup->arena, const char *, setup->header->count),
				   .point_keys = ARENA_NEW(setup->arena, size_t, recorded->count),
				   .table_keys = ARENA_NEW(setup->arena, size_t, recorded->count),
				   .results = ARENA_NEW(setup->arena, size_t, recorded->count),
				   .status = header_find(recorded, "trial_status"),
				   .seconds = header_find(recorded, "trial_seconds"),
				   .reason = header_find(recorded, "trial_reason") };
	if (space ? !match_space(lookup, space, error) || !check_rows(lookup, space, error)
		  : !match_names(lookup, error)) {
		lookup_close(lookup);
		return NULL;
	}
	index_rows(lookup);
	return lookup;
}

static bool lookup_has_room(void *state)
{
	(void)state;
	return true;
}

static const char *cell_or_blank(const struct row *row, size_t column)
{
	return column == NOT_FOUND ? "" : row->cells[column];
}

static void replay(const struct lookup *lookup, const struct row *row, struct trial *trial)
{
	const char *status = cell_or_blank(row, lookup->status), *reason = cell_or_blank(row, lookup->reason);

	for (size_t i = 0; i < lookup->result_count; i++)
		pairs_add(&trial->results, row->header->names[lookup->results[i]], row->cells[lookup->results[i]]);
	if (!cell_number(cell_or_blank(row, lookup->seconds), &trial->seconds))
		trial->seconds = 0;
	trial->status = TRIAL_OK;
	if (status_is_failure(status))
		trial_fail(trial, name_equal(status, "timeout") ? TRIAL_TIMEOUT : TRIAL_FAILED, "%s",
			   *reason ? reason : "as recorded");
}

static bool lookup_start(void *state, struct trial *trial, struct error *error)
{
	struct lookup *lookup = state;

	(void)error;
	fields_list(&trial->point, lookup->cells);

	const size_t first = map_find(&lookup->first, point_key(lookup, lookup->cells, lookup->point_keys));

	if (first == NOT_FOUND) {
		trial_fail(trial, TRIAL_FAILED, "not in the table");
	} else {
		lookup->turn[first] = lookup->following[lookup->turn[first]];

		const struct row row = table_row(lookup->table, lookup->turn[first]);

		replay(lookup, &row, trial);
	}
	trial_queue_push(lookup->setup.ended, trial);
	return true;
}

const struct rig lookup_rig = {
	.is_free = true,
	.open = lookup_open,
	.has_room = lookup_has_room,
	.start = lookup_start,
	.close = lookup_close,
};
