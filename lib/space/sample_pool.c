#include "base/memory.h"
#include "base/random.h"
#include "csv/table.h"
#include "space/constraints.h"
#include "space/exclusions.h"
#include "space/gather.h"
#include "space/sample.h"

#include <stdlib.h>

enum {
	TRIES_TO_ADMIT = 1000,		       /* at drawing what a row lacks within the constraints */
	TRIES_TO_WRITE = 1000 * TRIES_TO_ADMIT /* for a row that is known to have room */
};

struct pool {
	const struct sample_settings *settings;
	struct arena *arena;
	const struct header *header;
	struct exclusions *exclusions;
	struct random random;

	/* A reservoir, in random order: each row offered so far has had the same chance of a place. */
	struct table *kept;
	size_t *places, filled, capacity, offered;

	/* With a space: */
	const struct binding *binding;
	struct constraints *constraints;
	size_t *lacking, lacking_count;
	double *point;
};

static bool bind_space(struct pool *pool, struct error *error)
{
	const struct space *space = pool->settings->space;

	if (!space)
		return true;
	pool->binding = binding_create(pool->arena, space, pool->header, NEED_NOTHING, error);
	pool->constraints = constraints_create(space);
	pool->lacking = ARENA_NEW(pool->arena, size_t, space->input_count);
	pool->point = arena_doubles(pool->arena, space->input_count);
	for (size_t i = 0; i < space->input_count; i++)
		if (binding_column(pool->binding, i) == NOT_FOUND)
			pool->lacking[pool->lacking_count++] = i;
	return pool->lacking_count < space->input_count ||
	       FAIL(error, "%s, line %zu: none of the space's inputs is here, such as '%s'; is it the right pool?",
		    pool->header->source, pool->header->line, space->variables[0].name);
}

/* Reads the row into the point and draws what it lacks. Sets whether the constraints could be met. */
static bool complete(struct pool *pool, const struct row *row, size_t tries, bool *allowed, struct error *error)
{
	const struct space *space = pool->settings->space;

	*allowed = true;
	if (!space)
		return true;
	if (!binding_read(pool->binding, row, space->input_count, pool->point, error))
		return false;
	do {
		for (size_t i = 0; i < pool->lacking_count; i++)
			pool->point[pool->lacking[i]] =
				variable_at(&space->variables[pool->lacking[i]], random_uniform(&pool->random));
		*allowed = constraints_allow(pool->constraints, pool->point);
	} while (!*allowed && pool->lacking_count && --tries);
	return true;
}

static void offer(struct pool *pool, const struct row *row)
{
	const size_t room = pool->settings->replace ? SAMPLE_ENDLESS : pool->settings->count;
	const size_t place = random_below(&pool->random, ++pool->offered);

	if (place >= room)
		return;
	if (pool->filled < room) {
		pool->places = memory_reserve(pool->places, &pool->capacity, pool->filled + 1, sizeof(*pool->places));
		pool->places[pool->filled] = place < pool->filled ? pool->places[place] : 0;
		pool->filled++;
	}
	pool->places[place] = table_rows(pool->kept);
	table_add(pool->kept, row);
}

static bool fill(struct pool *pool, struct reader *reader, struct error *error)
{
	enum read_status status = READ_ERROR;
	bool allowed = false;
	struct row row;

	for (size_t rows = 0; (status = reader_next(reader, &row, error)) == READ_ROW; rows++) {
		if (!gather_check_size(&row, rows, pool->header->count, error) ||
		    !complete(pool, &row, TRIES_TO_ADMIT, &allowed, error))
			return false;
		if (allowed && !exclusions_match(pool->exclusions, row.cells))
			offer(pool, &row);
	}
	return status == READ_END;
}

/* The pool's cells and then those that were drawn or, for the header, their names. */
static void write_line(const struct pool *pool, const char *const *cells, bool is_header, struct writer *writer)
{
	char text[NUMBER_TEXT_SIZE];

	for (size_t i = 0; i < pool->header->count; i++)
		writer_text(writer, cells[i]);
	for (size_t i = 0; i < pool->lacking_count; i++) {
		const struct variable *variable = &pool->settings->space->variables[pool->lacking[i]];

		writer_text(writer, is_header ? variable->name
					      : variable_format(variable, pool->point[pool->lacking[i]], text));
	}
	writer_end_row(writer);
}

static bool write_rows(struct pool *pool, struct writer *writer, size_t *written, struct error *error)
{
	const bool replace = pool->settings->replace && pool->filled;
	const size_t count = replace ? pool->settings->count : pool->filled;
	bool allowed = true;

	write_line(pool, pool->header->names, true, writer);
	for (size_t i = 0; i < count && writer_ok(writer); i++) {
		const struct row row =
			table_row(pool->kept, pool->places[replace ? random_below(&pool->random, pool->filled) : i]);

		if (pool->lacking_count && !complete(pool, &row, TRIES_TO_WRITE, &allowed, error))
			return false;
		if (allowed)
			write_line(pool, row.cells, false, writer);
		*written += allowed;
	}
	return true;
}

bool sample_pool(const struct sample_settings *settings, const char *path, struct writer *writer, size_t *written,
		 struct error *error)
{
	struct reader *reader = reader_open(path, error);

	*written = 0;
	if (!reader)
		return false;

	const struct header *header = reader_header(reader);
	struct pool pool = {
		.settings = settings,
		.arena = arena_create(),
		.header = header,
		.exclusions =
			exclusions_read(settings->except_paths, settings->except_count, header, settings->space, error),
		.random = random_stream(settings->seed, 0),
		.kept = table_create(header),
	};
	const bool ok = pool.exclusions && bind_space(&pool, error) && fill(&pool, reader, error) &&
			write_rows(&pool, writer, written, error);

	free(pool.places);
	table_free(pool.kept);
	constraints_free(pool.constraints);
	exclusions_free(pool.exclusions);
	arena_free(pool.arena);
	reader_close(reader);
	return ok;
}
