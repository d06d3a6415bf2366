#include "campaign/inputs.h"

#include "base/hash.h"
#include "csv/table.h"
#include "space/binding.h"
#include "space/trials.h"

static bool is_output(const struct campaign_inputs *inputs, const char *name)
{
	return name_is_one_of(name, inputs->outputs, inputs->output_count);
}

/* The pool as a table of trials whose results are all blank. */
static struct reader *open_blank_results(const struct campaign_inputs *inputs, struct buffer *text, struct error *error)
{
	struct table *pool = table_read(inputs->pool, error);

	if (!pool)
		return NULL;

	const struct header *header = table_header(pool);
	struct writer *writer = writer_open_buffer(text);

	for (size_t line = 0; line <= table_rows(pool); line++) {
		const char *const *cells = line ? table_row(pool, line - 1).cells : header->names;

		for (size_t i = 0; i < header->count; i++)
			if (!is_output(inputs, header->names[i]))
				writer_text(writer, cells[i]);
		for (size_t i = 0; i < inputs->output_count; i++)
			writer_text(writer, line ? "" : inputs->outputs[i]);
		writer_end_row(writer);
	}
	table_free(pool);
	return writer_close(writer, true, error) ? reader_open_text(text->bytes, text->length, inputs->pool, error)
						 : NULL;
}

/* Closes the reader, which may be NULL after an error. */
static const struct space *infer(struct arena *arena, const struct space_hints *hints, struct reader *reader,
				 struct error *error)
{
	struct trials *trials = reader ? trials_infer(arena, hints, reader, error) : NULL;
	const struct space *space = trials ? trials->space : NULL;

	trials_free(trials);
	reader_close(reader);
	return space;
}

/* The pool says which columns are inputs. Only results can say whether an output is a number or a class. */
static const struct space *infer_space(struct arena *arena, const struct campaign_inputs *inputs, struct error *error)
{
	struct space_hints hints = { .outputs = inputs->outputs,
				     .inputs = inputs->inputs,
				     .output_count = inputs->output_count,
				     .input_count = inputs->input_count };
	const char *results[] = { inputs->import, inputs->test, inputs->lookup };
	size_t result_count = 0;
	struct buffer text = { 0 };
	const struct space *of_pool = infer(arena, &hints, open_blank_results(inputs, &text, error), error);

	buffer_release(&text);
	for (size_t i = 0; i < COUNT_OF(results); i++)
		if (results[i])
			results[result_count++] = results[i];
	if (!of_pool || result_count == 0)
		return of_pool;

	const char **names = ARENA_NEW(arena, const char *, of_pool->input_count);

	for (size_t i = 0; i < of_pool->input_count; i++)
		names[i] = of_pool->variables[i].name;
	hints.pool_path = inputs->pool;
	hints.inputs = names;
	hints.input_count = of_pool->input_count;
	return infer(arena, &hints, reader_open_all(results, result_count, error), error);
}

const struct space *inputs_space(struct arena *arena, const struct campaign_inputs *inputs, struct error *error)
{
	const struct space *space =
		inputs->space ? space_read(arena, inputs->space, error) : infer_space(arena, inputs, error);

	if (space && space->output_count == 0) {
		error_set(error, "%s has no output; add a row such as y,output,real", inputs->space);
		return NULL;
	}
	return space;
}

static bool input_holds(const struct variable *wide, const struct variable *narrow)
{
	if (wide->type != narrow->type)
		return false;
	if (wide->type != TYPE_CHOICE)
		return wide->min <= narrow->min && narrow->max <= wide->max;
	for (size_t i = 0; i < narrow->level_count; i++)
		if (variable_find_level(wide, narrow->levels[i]) == NOT_FOUND)
			return false;
	return true;
}

bool inputs_space_holds(const struct space *wide, const struct space *narrow)
{
	for (size_t i = 0; i < narrow->count; i++) {
		const struct variable *variable = &narrow->variables[i];
		const size_t found = space_find(wide, variable->name);

		if (found == NOT_FOUND || wide->variables[found].role != variable->role ||
		    (i < narrow->input_count && !input_holds(&wide->variables[found], variable)))
			return false;
	}
	return wide->count == narrow->count;
}

/* Folds the table's values into *digest. */
static bool check_results(struct arena *arena, const struct space *space, const char *path, uint64_t *digest,
			  struct error *error)
{
	struct space copy = *space;

	copy.variables = arena_copy(arena, space->variables, space->count, sizeof(*space->variables));

	struct reader *reader = reader_open(path, error);
	struct trials *trials = reader ? trials_read(arena, &copy, reader, error) : NULL;
	const bool ok = trials && (trials->rows || FAIL(error, "%s has no row with all of the inputs", path));

	if (ok)
		*digest = hash_numbers(*digest, trials->values, trials->rows * copy.count);
	trials_free(trials);
	reader_close(reader);
	return ok;
}

static bool check_pool(struct arena *arena, const struct space *space, const char *path, struct error *error)
{
	struct reader *reader = reader_open(path, error);
	const bool ok = reader && binding_create(arena, space, reader_header(reader), NEED_SITUATION, error);

	reader_close(reader);
	return ok;
}

bool inputs_check(struct arena *arena, const struct campaign_inputs *inputs, const struct space *space,
		  uint64_t *digest, struct error *error)
{
	uint64_t unused = 0;

	*digest = 0;
	return (!inputs->pool || check_pool(arena, space, inputs->pool, error)) &&
	       (!inputs->test || check_results(arena, space, inputs->test, &unused, error)) &&
	       (!inputs->import || check_results(arena, space, inputs->import, digest, error));
}

static bool has_result(const struct space *space, const struct binding *binding, const struct row *row)
{
	for (size_t i = space->input_count; i < space->input_count + space->output_count; i++) {
		const char *cell = row->cells[binding_column(binding, i)];

		if (!cell_is_missing(cell) || variable_find_level(&space->variables[i], cell) != NOT_FOUND)
			return true;
	}
	return binding_failed(binding, row);
}

bool inputs_write_imports(struct arena *arena, const char *path, const struct space *space, struct writer *writer,
			  size_t *untried, struct error *error)
{
	struct table *table = table_read(path, error);
	const struct header *header = table ? table_header(table) : NULL;
	const struct binding *binding = table ? binding_create(arena, space, header, NEED_TRIAL, error) : NULL;

	*untried = 0;
	if (binding)
		writer_row(writer, header->names, header->count);
	for (size_t i = 0; binding && i < table_rows(table); i++) {
		const struct row row = table_row(table, i);

		if (has_result(space, binding, &row))
			writer_row(writer, row.cells, header->count);
		else
			(*untried)++;
	}
	table_free(table);
	return binding != NULL;
}
