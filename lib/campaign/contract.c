#include "campaign/contract.h"

#include "campaign/campaign.h"
#include "space/binding.h"
#include "space/constraints.h"

#include <math.h>
#include <string.h>

/* Of an input's range. awk writes numbers to six digits. */
static const double ROUNDING_SHARE = 1e-5;

struct inspection {
	struct arena *arena;
	const struct space *space;
	const struct stage_run *run;
	const struct table *input, *output; /* a stage that reads nothing has an empty input */
	const struct binding *binding;	    /* of the output */
	struct constraints *constraints;
	double *values; /* of the row in hand */
};

typedef bool row_check(const struct inspection *inspection, size_t index, struct error *error);

static bool check_each_row(const struct inspection *inspection, size_t variables, row_check *check, struct error *error)
{
	bool ok = true;

	for (size_t i = 0; ok && i < table_rows(inspection->output); i++) {
		const struct row row = table_row(inspection->output, i);

		ok = binding_read(inspection->binding, &row, variables, inspection->values, error) &&
		     (!check || check(inspection, i, error));
	}
	return ok;
}

static bool check_range(const struct inspection *inspection, const struct row *row, size_t variable,
			struct error *error)
{
	const struct variable *input = &inspection->space->variables[variable];
	const size_t column = binding_column(inspection->binding, variable);
	const double value = inspection->values[variable];
	const bool is_from_pool = inspection->run->has_pool && input->role != ROLE_ACTION;

	if (isnan(value))
		return FAIL_CELL(row, column, error, "it is blank");
	return is_from_pool || !(value < input->min || value > input->max) ||
	       FAIL_CELL(row, column, error, "%s is outside %g to %g", row->cells[column], input->min, input->max);
}

static bool check_constraints(const struct inspection *inspection, const struct row *row, struct error *error)
{
	return constraints_allow(inspection->constraints, inspection->values) ||
	       FAIL(error, "%s, line %zu: the constraints do not allow this point", row->source, row->line);
}

static bool check_point(const struct inspection *inspection, size_t index, struct error *error)
{
	const struct row row = table_row(inspection->output, index);

	for (size_t i = 0; i < inspection->space->input_count; i++)
		if (!check_range(inspection, &row, i, error))
			return false;
	return check_constraints(inspection, &row, error);
}

static bool is_unchanged(const struct variable *input, const char *before, double now)
{
	double value = NAN;

	if (input->type == TYPE_CHOICE && !isnan(now))
		return (double)variable_find_level(input, before) == now;
	if (!cell_number(before, &value) && !cell_bool(before, &value))
		return isnan(now);
	return fabs(now - value) <= ROUNDING_SHARE * fmax(input->max - input->min, fabs(value));
}

/* What it writes may go to the rig, so it may change only actions, and those only to what the space allows. */
static bool check_same_situation(const struct inspection *inspection, size_t index, struct error *error)
{
	const struct row before = table_row(inspection->input, index), row = table_row(inspection->output, index);
	bool has_acted = false;

	for (size_t i = 0; i < inspection->space->input_count; i++) {
		const struct variable *input = &inspection->space->variables[i];
		const char *cell = cell_named(&before, input->name);

		if (is_unchanged(input, cell, inspection->values[i]))
			continue;
		if (input->role != ROLE_ACTION)
			return FAIL_CELL(&row, binding_column(inspection->binding, i), error,
					 "it was '%.80s' in the row that was read", cell);
		if (!check_range(inspection, &row, i, error))
			return false;
		has_acted = true;
	}
	return !has_acted || check_constraints(inspection, &row, error);
}

static bool check_rows(const struct inspection *inspection, size_t least, size_t most, struct error *error)
{
	const size_t rows = table_rows(inspection->output);

	if (rows >= least && rows <= most)
		return true;
	return least == most ? FAIL(error, "it wrote %zu rows for %zu", rows, most)
			     : FAIL(error, "it wrote %zu rows, not %zu to %zu", rows, least, most);
}

enum cell_kind {
	ANY_TEXT,
	ANY_NUMBER,
	NOT_NEGATIVE,
	ZERO_OR_ONE
};

static bool check_cell(const struct row *row, size_t column, enum cell_kind kind, struct error *error)
{
	double value = NAN;

	if (kind == ZERO_OR_ONE)
		return row_bool(row, column, &value, error);
	return kind == ANY_TEXT ||
	       (row_number(row, column, &value, error) &&
		(kind == ANY_NUMBER || !(value < 0) || FAIL_CELL(row, column, error, "%g is negative", value)));
}

static bool check_column(const struct inspection *inspection, const char *name, enum cell_kind kind,
			 struct error *error)
{
	size_t column = 0;
	bool ok = header_require(table_header(inspection->output), name, &column, error);

	for (size_t i = 0; ok && i < table_rows(inspection->output); i++) {
		const struct row row = table_row(inspection->output, i);

		ok = check_cell(&row, column, kind, error);
	}
	return ok;
}

static bool check_sample(const struct inspection *inspection, struct error *error)
{
	return check_each_row(inspection, inspection->space->input_count, check_point, error) &&
	       check_rows(inspection, !inspection->run->has_pool, inspection->run->count, error);
}

static bool check_filter(const struct inspection *inspection, struct error *error)
{
	return check_each_row(inspection, inspection->space->input_count, check_point, error) &&
	       check_rows(inspection, table_rows(inspection->input) > 0, inspection->run->count, error);
}

static bool check_same_rows(const struct inspection *inspection, struct error *error)
{
	const size_t rows = table_rows(inspection->input);

	return check_rows(inspection, rows, rows, error) &&
	       check_each_row(inspection, inspection->space->input_count, check_same_situation, error);
}

static bool check_predict(const struct inspection *inspection, struct error *error)
{
	const struct space *space = inspection->space;
	bool ok = check_same_rows(inspection, error);

	for (size_t i = 0; ok && i < space->output_count; i++) {
		const struct variable *output = &space->variables[space->input_count + i];
		const bool is_class = output->type == TYPE_BOOL || output->type == TYPE_CHOICE;

		ok = check_column(inspection, arena_format(inspection->arena, "%s_pred", output->name),
				  is_class ? ANY_TEXT : ANY_NUMBER, error) &&
		     check_column(inspection, arena_format(inspection->arena, "%s_sd", output->name), NOT_NEGATIVE,
				  error);
	}
	return ok;
}

static bool check_test(const struct inspection *inspection, struct error *error)
{
	const struct header *header = table_header(inspection->output);
	const bool has_size = header_find(header, "error_size") != NOT_FOUND;

	return check_same_rows(inspection, error) &&
	       (!has_size || check_column(inspection, "error_size", NOT_NEGATIVE, error)) &&
	       ((has_size && header_find(header, "miss") == NOT_FOUND) ||
		check_column(inspection, "miss", ZERO_OR_ONE, error));
}

static bool check_merge(const struct inspection *inspection, struct error *error)
{
	return check_each_row(inspection, inspection->space->count, NULL, error) &&
	       (table_rows(inspection->output) || !table_rows(inspection->input) || FAIL(error, "it wrote no rows"));
}

static const struct contract {
	const char *stage, *words;
	enum binding_need need;
	bool (*check)(const struct inspection *inspection, struct error *error);
} contracts[] = {
	{ "sample", "a CSV table of up to $HONE_COUNT points of the space", NEED_POINT, check_sample },
	{ "filter", "the header, and 1 to $HONE_COUNT of the rows that it reads", NEED_POINT, check_filter },
	{ "predict", "each row that it reads, in order, with Y_pred and Y_sd added for each output Y", NEED_POINT,
	  check_predict },
	{ "test", "each row that it reads, in order, with miss (1 or 0) or error_size added", NEED_TRIAL, check_test },
	{ "merge", "the next training set, with a column for each input and output", NEED_TRIAL, check_merge },
};

static bool check(const struct contract *contract, struct inspection *inspection, struct error *error)
{
	const struct stage_run *run = inspection->run;
	struct table *input = NULL, *output = NULL;
	const bool ok = (inspection->output = output = table_read(run->output, error)) &&
			(inspection->input = input =
				 run->input ? table_read(run->input, error) : table_create(table_header(output))) &&
			(inspection->binding = binding_create(inspection->arena, inspection->space,
							      table_header(output), contract->need, error)) &&
			contract->check(inspection, error);

	if (!ok)
		error_prefix(error, "your %s stage must write %s", contract->stage, contract->words);
	table_free(input);
	table_free(output);
	return ok;
}

bool contract_check(struct arena *arena, const struct space *space, const char *stage, const struct stage_run *run,
		    struct error *error)
{
	size_t found = 0;

	while (found < COUNT_OF(contracts) && strcmp(stage, contracts[found].stage) != 0)
		found++;
	if (found == COUNT_OF(contracts))
		return FAIL(error, "no stage that writes a table is called '%s'", stage);

	struct inspection inspection = { .arena = arena,
					 .space = space,
					 .run = run,
					 .constraints = constraints_create(space),
					 .values = arena_doubles(arena, space->count) };
	const bool ok = check(&contracts[found], &inspection, error);

	constraints_free(inspection.constraints);
	return ok;
}
