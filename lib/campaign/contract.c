#include "campaign/contract.h"

#include "csv/table.h"
#include "space/binding.h"
#include "space/constraints.h"

#include <math.h>
#include <string.h>

struct inspection {
	struct arena *arena;
	const struct space *space;
	const struct stage_run *run;
	const struct table *output;
	size_t rows_in;
};

static bool check_point(const struct inspection *inspection, const struct binding *binding, const struct row *row,
			double *point, struct error *error)
{
	const struct space *space = inspection->space;

	if (!binding_read(binding, row, space->input_count, point, error))
		return false;
	for (size_t i = 0; i < space->input_count; i++) {
		const struct variable *input = &space->variables[i];
		const size_t column = binding_column(binding, i);

		if (isnan(point[i]))
			return FAIL_CELL(row, column, error, "it is blank");
		if (!inspection->run->has_pool && (point[i] < input->min || point[i] > input->max))
			return FAIL_CELL(row, column, error, "%s is outside %g to %g", row->cells[column], input->min,
					 input->max);
	}
	return true;
}

static bool check_points(const struct inspection *inspection, struct error *error)
{
	const struct space *space = inspection->space;
	const struct binding *binding =
		binding_create(inspection->arena, space, table_header(inspection->output), NEED_POINT, error);
	struct constraints *constraints = constraints_create(space);
	double *point = arena_doubles(inspection->arena, space->input_count);
	bool ok = binding;

	for (size_t i = 0; ok && i < table_rows(inspection->output); i++) {
		const struct row row = table_row(inspection->output, i);

		ok = check_point(inspection, binding, &row, point, error) &&
		     (constraints_allow(constraints, point) ||
		      FAIL(error, "%s, line %zu: the constraints do not allow this point", row.source, row.line));
	}
	constraints_free(constraints);
	return ok;
}

static bool check_rows(const struct inspection *inspection, size_t least, size_t most, struct error *error)
{
	const size_t rows = table_rows(inspection->output);

	if (rows >= least && rows <= most)
		return true;
	return least == most ? FAIL(error, "it wrote %zu rows for %zu", rows, most)
			     : FAIL(error, "it wrote %zu rows, not %zu to %zu", rows, least, most);
}

static bool check_numbers(const struct inspection *inspection, const char *name, struct error *error)
{
	size_t column = 0;
	double value = NAN;
	bool ok = header_require(table_header(inspection->output), name, &column, error);

	for (size_t i = 0; ok && i < table_rows(inspection->output); i++) {
		const struct row row = table_row(inspection->output, i);

		ok = row_number(&row, column, &value, error);
	}
	return ok;
}

static bool check_sample(const struct inspection *inspection, struct error *error)
{
	return check_points(inspection, error) &&
	       check_rows(inspection, !inspection->run->has_pool, inspection->run->count, error);
}

static bool check_filter(const struct inspection *inspection, struct error *error)
{
	return check_points(inspection, error) &&
	       check_rows(inspection, inspection->rows_in > 0, inspection->run->count, error);
}

static bool check_predict(const struct inspection *inspection, struct error *error)
{
	const struct space *space = inspection->space;
	const struct header *header = table_header(inspection->output);
	bool ok = binding_create(inspection->arena, space, header, NEED_POINT, error) &&
		  check_rows(inspection, inspection->rows_in, inspection->rows_in, error);

	for (size_t i = 0, column = 0; ok && i < space->output_count; i++) {
		const struct variable *output = &space->variables[space->input_count + i];
		const char *prediction = arena_format(inspection->arena, "%s_pred", output->name);
		const bool is_class = output->type == TYPE_BOOL || output->type == TYPE_CHOICE;

		ok = (is_class ? header_require(header, prediction, &column, error)
			       : check_numbers(inspection, prediction, error)) &&
		     check_numbers(inspection, arena_format(inspection->arena, "%s_sd", output->name), error);
	}
	return ok;
}

static bool check_test(const struct inspection *inspection, struct error *error)
{
	const struct header *header = table_header(inspection->output);

	return binding_create(inspection->arena, inspection->space, header, NEED_TRIAL, error) &&
	       check_rows(inspection, inspection->rows_in, inspection->rows_in, error) &&
	       check_numbers(inspection, header_find(header, "error_size") == NOT_FOUND ? "miss" : "error_size", error);
}

static bool check_merge(const struct inspection *inspection, struct error *error)
{
	return binding_create(inspection->arena, inspection->space, table_header(inspection->output), NEED_TRIAL,
			      error) &&
	       (table_rows(inspection->output) || !inspection->rows_in || FAIL(error, "it wrote no rows"));
}

static const struct contract {
	const char *stage, *words;
	bool (*check)(const struct inspection *inspection, struct error *error);
} contracts[] = {
	{ "sample", "a CSV table of up to $HONE_COUNT points of the space", check_sample },
	{ "filter", "the header, and 1 to $HONE_COUNT of the rows that it reads", check_filter },
	{ "predict", "each row that it reads, with Y_pred and Y_sd added for each output Y", check_predict },
	{ "test", "each row that it reads, with miss (1 or 0) or error_size added", check_test },
	{ "merge", "the next training set, with a column for each input and output", check_merge },
};

static bool count_input(const char *path, size_t *rows, struct error *error)
{
	struct table *input = table_read(path, error);

	if (!input)
		return false;
	*rows = table_rows(input);
	table_free(input);
	return true;
}

static bool check(const struct contract *contract, struct inspection *inspection, struct error *error)
{
	const struct stage_run *run = inspection->run;
	struct table *output = table_read(run->output, error);

	inspection->output = output;

	const bool ok = output && (!run->input || count_input(run->input, &inspection->rows_in, error)) &&
			contract->check(inspection, error);

	if (!ok)
		error_prefix(error, "your %s stage must write %s", contract->stage, contract->words);
	table_free(output);
	return ok;
}

bool contract_check(struct arena *arena, const struct space *space, const char *stage, const struct stage_run *run,
		    struct error *error)
{
	struct inspection inspection = { .arena = arena, .space = space, .run = run };

	for (size_t i = 0; i < COUNT_OF(contracts); i++)
		if (strcmp(stage, contracts[i].stage) == 0)
			return check(&contracts[i], &inspection, error);
	return FAIL(error, "no stage that writes a table is called '%s'", stage);
}
