/* Any bytes give a model or a message. The checksum is made right, so that damage reaches the learners. */
#include "fuzz/fuzz.h"
#include "model/annotate.h"
#include "pick/filter.h"
#include "score/inspect.h"

#include <math.h>
#include <string.h>
#include <zlib.h>

/* Copies the rows above the checksum, and adds theirs. False if they are not a table of two columns. */
static bool seal(const char *path, struct buffer *sealed)
{
	struct error error;
	struct reader *reader = reader_open_exact(path, &error);

	if (!reader || reader_header(reader)->count != 2) {
		reader_close(reader);
		return false;
	}

	struct writer *writer = writer_open_buffer(sealed);
	uLong checksum = 0;
	struct row row;

	writer_row(writer, reader_header(reader)->names, 2);
	while (reader_next(reader, &row, &error) == READ_ROW && strcmp(row.cells[0], "checksum") != 0) {
		writer_row(writer, row.cells, 2);
		for (size_t i = 0; i < 2; i++)
			checksum = crc32_z(checksum, (const Bytef *)row.cells[i], strlen(row.cells[i]));
	}
	reader_close(reader);
	fuzz_require(writer_close(writer, true, &error), error.message);
	buffer_format(sealed, "checksum,%lu\n", checksum);
	return true;
}

static struct model *read_model(const char *path)
{
	struct error error;
	struct model *model = model_read(path, &error);

	fuzz_require(model || strstr(error.message, path), "an error names the file");
	return model;
}

static void write_points(const struct space *space, struct buffer *points)
{
	struct writer *writer = writer_open_buffer(points);
	char text[NUMBER_TEXT_SIZE];
	struct error error;

	for (size_t i = 0; i < space->input_count; i++)
		writer_text(writer, space->variables[i].name);
	writer_end_row(writer);
	for (int step = 0; step <= 2; step++) {
		for (const struct variable *input = space->variables; input < space->variables + space->input_count;
		     input++)
			writer_text(writer, variable_format(input, variable_at(input, step / 2.0), text));
		writer_end_row(writer);
	}
	fuzz_require(writer_close(writer, true, &error), error.message);
}

typedef bool stage(const struct model *model, struct reader *reader, struct writer *writer, struct error *error);

static bool predict(const struct model *model, struct reader *reader, struct writer *writer, struct error *error)
{
	return annotate(model, &(struct annotate_settings){ .threads = 1 }, reader, writer,
			&(struct annotate_counts){ 0 }, error);
}

static bool pick(const struct model *model, struct reader *reader, struct writer *writer, struct error *error)
{
	struct filter filter = { .reader = reader,
				 .writer = writer,
				 .settings = { .batch = 2, .cost_weight = 1, .max_cost = INFINITY, .threads = 1 } };

	if (model_kind(model) == MODEL_OF_MISSES)
		return filter_by_misses(&filter, model, error);
	return filter_by_rule(&filter, &gain_rule, model, model_space(model), error);
}

static bool inspect(const struct model *model, struct reader *reader, struct writer *writer, struct error *error)
{
	const char *summary;

	(void)reader;
	for (size_t part = 0; inspect_part_name(part, &summary); part++)
		inspect_write(model, part, writer);
	return writer_flush(writer, error);
}

static void use(const struct model *model)
{
	stage *const stages[] = { predict, pick, inspect };
	struct buffer points = { 0 }, written = { 0 };
	struct error error;

	write_points(model_space(model), &points);
	for (size_t i = 0; i < COUNT_OF(stages); i++) {
		struct reader *reader = reader_open_text(points.bytes, points.length, "points", &error);
		struct writer *writer = writer_open_buffer(&written);
		const bool ok = writer_close(writer, reader && stages[i](model, reader, writer, &error), &error);

		fuzz_require(ok || *error.message, "a failure has a message");
		reader_close(reader);
	}
	buffer_release(&points);
	buffer_release(&written);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	const char *path = fuzz_file(bytes, length);
	struct buffer sealed = { 0 };
	struct model *model = read_model(seal(path, &sealed) ? fuzz_file(sealed.bytes, sealed.length) : path);

	if (model)
		use(model);
	model_free(model);
	buffer_release(&sealed);
	return 0;
}
