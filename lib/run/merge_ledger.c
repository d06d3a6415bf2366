#include "run/merge_ledger.h"

#include "base/hash.h"
#include "base/map.h"
#include "base/memory.h"
#include "csv/spool.h"
#include "space/own.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* Spreadsheets, R and the like keep 15 digits of a number. */
static const double SAME_NUMBER = 1e-14;

struct ledger_column {
	uint64_t key;
	bool is_result;	 /* it must agree between rows with one id */
	bool identifies; /* it tells rows without ids apart */
};

/* How often a row without an id has come. */
struct repeats {
	uint32_t kept, file, in_file;
};

struct ledger {
	const struct header *header;
	const struct reader *reader;
	size_t files, id_column;
	struct ledger_column *columns;
	struct map ids; /* to places in the spool */
	struct spool *spool;
	bool forgets_rows, was_stumped;
	struct map contents; /* to repeats */
	struct repeats *repeats;
	size_t capacity;
};

struct ledger *ledger_create(const struct header *header, const struct reader *reader, size_t files)
{
	struct ledger *ledger = memory_new(1, sizeof(*ledger));

	*ledger = (struct ledger){ .header = header,
				   .reader = reader,
				   .files = files,
				   .id_column = header_find(header, "trial_id"),
				   .columns = memory_new(header->count, sizeof(*ledger->columns)),
				   .spool = spool_create(header) };
	for (size_t i = 0; i < header->count; i++) {
		const char *name = header->names[i];
		const enum column_origin origin = column_origin(header, i);

		ledger->columns[i] = (struct ledger_column){
			.key = hash_text(0, name),
			.is_result = (origin == COLUMN_USER && *name) || name_equal(name, "trial_status"),
			.identifies = origin != COLUMN_DERIVED && !name_equal(name, "trial_round") &&
				      !name_equal(name, "trial_use"),
		};
	}
	return ledger;
}

void ledger_free(struct ledger *ledger)
{
	if (!ledger)
		return;
	map_release(&ledger->ids);
	map_release(&ledger->contents);
	spool_free(ledger->spool);
	free(ledger->repeats);
	free(ledger->columns);
	free(ledger);
}

void ledger_forget_rows(struct ledger *ledger)
{
	ledger->forgets_rows = true;
}

bool ledger_was_stumped(const struct ledger *ledger)
{
	return ledger->was_stumped;
}

uint64_t ledger_id(const struct row *row, size_t column)
{
	return column == NOT_FOUND || cell_is_missing(row->cells[column]) ? 0 : hash_text(0, row->cells[column]);
}

static bool read_value(const char *cell, double *value)
{
	return cell_number(cell, value) || cell_bool(cell, value);
}

/* The later may say less, but not more. */
static bool cells_agree(const char *a, const char *b)
{
	double first, second;

	if (!strcmp(a, b) || cell_is_missing(b))
		return true;
	if (read_value(a, &first) && read_value(b, &second))
		return fabs(first - second) <= SAME_NUMBER * fabs(first);
	return name_equal(a, b);
}

static bool first_has(const struct ledger *ledger, size_t file, size_t column)
{
	if (!ledger->reader)
		return true;
	return column < reader_header(ledger->reader)->count && reader_file_has(ledger->reader, file, column);
}

static bool check_same(struct ledger *ledger, size_t place, const struct row *row, struct error *error)
{
	struct row first;
	size_t file;

	if (!spool_read(ledger->spool, &place, &first, &file, error))
		return false;
	for (size_t i = 0; i < ledger->header->count; i++)
		if (ledger->columns[i].is_result && !cells_agree(first.cells[i], row->cells[i]) &&
		    first_has(ledger, file, i))
			return FAIL_CELL(row, i, error,
					 "trial %.80s has '%.80s' here but '%.80s' in %s, line %zu; "
					 "delete one, or give it a new trial_id if it is a replicate",
					 row->cells[ledger->id_column], row->cells[i], first.cells[i], first.source,
					 first.line);
	return true;
}

/* Missing cells count for nothing, so that a row is the same under a wider header. */
static uint64_t hash_contents(const struct ledger *ledger, const struct row *row)
{
	uint64_t sum = 0;

	for (size_t i = 0; i < ledger->header->count; i++) {
		const struct ledger_column *column = &ledger->columns[i];
		double value;

		if (!column->identifies || !row->cells[i][0])
			continue;
		if (read_value(row->cells[i], &value))
			sum += hash_numbers(column->key, &value, 1);
		else if (!cell_is_missing(row->cells[i]))
			sum += hash_mix(column->key, name_hash(row->cells[i]));
	}
	return sum;
}

static bool count_in(struct ledger *ledger, const struct row *row, size_t file)
{
	const bool is_last = file + 1 == ledger->files;
	const size_t known = ledger->contents.count;

	if (is_last && !known)
		return true;

	const uint64_t key = hash_contents(ledger, row);
	const size_t index = is_last ? map_find(&ledger->contents, key) : map_add(&ledger->contents, key, known);

	if (index == NOT_FOUND)
		return true;
	if (index == known) {
		ledger->repeats =
			memory_reserve(ledger->repeats, &ledger->capacity, known + 1, sizeof(*ledger->repeats));
		ledger->repeats[index] = (struct repeats){ 0 };
	}

	struct repeats *repeats = &ledger->repeats[index];

	repeats->in_file = repeats->file == file ? repeats->in_file + 1 : 1;
	repeats->file = (uint32_t)file;
	if (repeats->in_file <= repeats->kept)
		return false;
	repeats->kept++;
	return true;
}

bool ledger_enter(struct ledger *ledger, const struct row *row, size_t file, bool *is_new, struct error *error)
{
	const uint64_t id = ledger_id(row, ledger->id_column);

	if (!id) {
		*is_new = count_in(ledger, row, file);
		return true;
	}
	if (ledger->forgets_rows) {
		const size_t known = ledger->ids.count;

		*is_new = map_add(&ledger->ids, id, known) == known;
		ledger->was_stumped = !*is_new;
		return *is_new;
	}

	const size_t end = spool_end(ledger->spool), place = map_add(&ledger->ids, id, end);

	*is_new = place == end;
	if (!*is_new)
		return check_same(ledger, place, row, error);
	spool_add(ledger->spool, row, file);
	return true;
}
