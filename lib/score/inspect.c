#include "score/inspect.h"

#include "model/insight.h"
#include "score/summary.h"

/* Writes one output's rows. */
typedef void output_writer(const struct model *model, size_t variable, struct writer *writer, struct arena *scratch);

static void write_scores(const struct model *model, size_t variable, struct writer *writer, struct arena *scratch)
{
	const struct held_out_pairs pairs = model_held_out(model, variable, scratch);

	summary_write_values(writer, &model_space(model)->variables[variable], pairs.measured, pairs.predicted,
			     pairs.count, 0);
}

static void write_members(const struct model *model, size_t variable, struct writer *writer, struct arena *scratch)
{
	struct member_share *members;
	const size_t count = model_members(model, variable, &members, scratch);

	for (size_t m = 0; m < count; m++) {
		writer_text(writer, model_space(model)->variables[variable].name);
		writer_text(writer, members[m].name);
		writer_number(writer, members[m].weight);
		writer_number(writer, members[m].error);
		writer_end_row(writer);
	}
}

static void write_inputs(const struct model *model, size_t variable, struct writer *writer, struct arena *scratch)
{
	const struct space *space = model_space(model);
	const double *importance = model_importance(model, variable, scratch);

	for (size_t v = 0; v < space->input_count; v++) {
		writer_text(writer, space->variables[variable].name);
		writer_text(writer, space->variables[v].name);
		writer_number(writer, importance[v]);
		writer_end_row(writer);
	}
}

static void write_held_out(const struct model *model, size_t variable, struct writer *writer, struct arena *scratch)
{
	const struct variable *output = &model_space(model)->variables[variable];
	const struct held_out_pairs pairs = model_held_out(model, variable, scratch);
	char text[NUMBER_TEXT_SIZE];

	for (size_t i = 0; i < pairs.count; i++) {
		writer_text(writer, output->name);
		writer_text(writer, variable_format(output, pairs.measured[i], text));
		writer_text(writer, variable_format(output, pairs.predicted[i], text));
		writer_end_row(writer);
	}
}

static void write_space(const struct model *model, struct writer *writer)
{
	struct buffer text = { 0 };

	space_format(model_space(model), &text);
	writer_rows(writer, &text);
	buffer_release(&text);
}

static void write_kind(const struct model *model, struct writer *writer)
{
	writer_text(writer, model_kind(model) == MODEL_OF_MISSES ? "misses" : "trials");
	writer_number(writer, (double)model_rows(model));
	writer_end_row(writer);
}

static void write_scores_header(const struct model *model, struct writer *writer)
{
	(void)model;
	summary_write_header(writer);
}

static const struct part {
	const char *name, *summary;
	const char *columns[5];
	void (*write_once)(const struct model *model, struct writer *writer);
	output_writer *write_output;
} PARTS[] = {
	{ "scores", "how well it predicts rows that were held out", { NULL }, write_scores_header, write_scores },
	{ "members",
	  "each member's weight and held-out error",
	  { "output", "member", "weight", "error" },
	  NULL,
	  write_members },
	{ "inputs", "each input's share of the effect", { "output", "input", "importance" }, NULL, write_inputs },
	{ "held-out",
	  "measured and held-out values, for up to 2,000 rows",
	  { "output", "measured", "predicted" },
	  NULL,
	  write_held_out },
	{ "space", "its space file", { NULL }, write_space, NULL },
	{ "kind", "whether it learned trials or misses, and from how many rows", { "kind", "rows" }, write_kind, NULL },
};

const char *inspect_part_name(size_t index, const char **summary)
{
	if (index >= COUNT_OF(PARTS))
		return NULL;
	*summary = PARTS[index].summary;
	return PARTS[index].name;
}

void inspect_write(const struct model *model, size_t index, struct writer *writer)
{
	const struct part *part = &PARTS[index];
	const struct space *space = model_space(model);
	struct arena *scratch = arena_create();
	size_t columns = 0;

	while (part->columns[columns])
		columns++;
	if (columns)
		writer_row(writer, part->columns, columns);
	if (part->write_once)
		part->write_once(model, writer);
	for (size_t o = 0; part->write_output && o < space->output_count; o++)
		part->write_output(model, space->input_count + o, writer, scratch);
	arena_free(scratch);
}
