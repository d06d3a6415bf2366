#include "space/exclusions.h"

#include "base/hash.h"
#include "base/map.h"
#include "csv/columns.h"
#include "space/gather.h"

struct excluded {
	size_t *columns; /* by column of the header: where it stands in the table, if it is one to match on */
	struct map rows;
};

struct exclusions {
	struct arena *arena;
	const struct header *header;
	const struct variable **inputs; /* by column of the header; NULL for the others */
	struct excluded *tables;
	size_t count;
};

/* The same for cells that mean the same. */
static uint64_t hash_cell(uint64_t hash, const struct variable *input, const char *cell)
{
	const size_t level = input && input->type == TYPE_CHOICE ? variable_find_level(input, cell) : NOT_FOUND;
	double value = 0;

	if (level != NOT_FOUND)
		return hash_mix(hash, level);
	if (cell_number(cell, &value) || (cell_bool(cell, &value) && (input || cell[1])))
		return hash_numbers(hash, &value, 1);
	return hash_mix(hash, name_hash(cell_is_missing(cell) ? "" : cell));
}

static uint64_t hash_row(const struct exclusions *exclusions, const struct excluded *table, const char *const *cells,
			 bool from_table)
{
	uint64_t hash = 0;

	for (size_t i = 0; i < exclusions->header->count; i++)
		if (table->columns[i] != NOT_FOUND)
			hash = hash_cell(hash, exclusions->inputs[i], cells[from_table ? table->columns[i] : i]);
	return hash;
}

static bool choose_columns(const struct exclusions *exclusions, bool has_space, const struct header *header,
			   size_t *columns, struct error *error)
{
	size_t shared = 0;

	for (size_t i = 0; i < exclusions->header->count; i++) {
		const struct variable *input = exclusions->inputs[i];

		if (has_space && !input)
			columns[i] = NOT_FOUND;
		else if (input && input->role == ROLE_INPUT && columns[i] == NOT_FOUND &&
			 !header_require(header, input->name, &columns[i], error))
			return false;
		shared += columns[i] != NOT_FOUND;
	}
	return shared || FAIL(error, "%s, line %zu: no column to match on; it needs those of %s", header->source,
			      header->line, exclusions->header->source);
}

static bool read_table(struct exclusions *exclusions, bool has_space, const char *path, struct error *error)
{
	struct excluded *table = &exclusions->tables[exclusions->count++];
	struct reader *reader = reader_open(path, error);
	enum read_status status = READ_ERROR;
	struct row row;

	if (!reader)
		return false;
	table->columns = columns_locate(exclusions->arena, exclusions->header, reader_header(reader));
	if (choose_columns(exclusions, has_space, reader_header(reader), table->columns, error))
		while ((status = reader_next(reader, &row, error)) == READ_ROW &&
		       gather_check_size(&row, row.line, 1, error))
			map_add(&table->rows, hash_row(exclusions, table, row.cells, true), 0);
	reader_close(reader);
	return status == READ_END;
}

struct exclusions *exclusions_read(const char *const *paths, size_t count, const struct header *header,
				   const struct space *space, struct error *error)
{
	struct arena *arena = arena_create();
	struct exclusions *exclusions = ARENA_NEW(arena, struct exclusions, 1);

	*exclusions = (struct exclusions){ .arena = arena,
					   .header = header,
					   .inputs = ARENA_NEW(arena, const struct variable *, header->count),
					   .tables = ARENA_NEW(arena, struct excluded, count) };
	for (size_t i = 0; space && i < header->count; i++) {
		const size_t variable = space_find(space, header->names[i]);

		exclusions->inputs[i] = variable < space->input_count ? &space->variables[variable] : NULL;
	}
	for (size_t i = 0; i < count; i++) {
		if (!read_table(exclusions, space != NULL, paths[i], error)) {
			exclusions_free(exclusions);
			return NULL;
		}
	}
	return exclusions;
}

void exclusions_free(struct exclusions *exclusions)
{
	if (!exclusions)
		return;
	for (size_t i = 0; i < exclusions->count; i++)
		map_release(&exclusions->tables[i].rows);
	arena_free(exclusions->arena);
}

bool exclusions_match(const struct exclusions *exclusions, const char *const *cells)
{
	for (size_t i = 0; i < exclusions->count; i++) {
		const struct excluded *table = &exclusions->tables[i];

		if (map_find(&table->rows, hash_row(exclusions, table, cells, false)) != NOT_FOUND)
			return true;
	}
	return false;
}
