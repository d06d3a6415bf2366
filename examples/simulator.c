#include "simulator.h"

#include "base/hash.h"
#include "csv/reader.h"
#include "csv/writer.h"

#include <errno.h>
#include <math.h>
#include <stdio.h>

static size_t count_names(const char *const *names)
{
	size_t count = 0;

	while (count < SIMULATOR_MOST_COLUMNS && names[count])
		count++;
	return count;
}

static bool answer(const struct simulator *simulator, const size_t *columns, const struct row *row,
		   struct writer *writer, struct error *error)
{
	const size_t id = header_find(row->header, "trial_id");
	struct random noise = random_stream(id == NOT_FOUND ? row->line : hash_text(0, row->cells[id]), 0);
	double inputs[SIMULATOR_MOST_COLUMNS], results[SIMULATOR_MOST_COLUMNS];

	for (size_t i = 0; i < count_names(simulator->inputs); i++) {
		if (!row_number(row, columns[i], &inputs[i], error))
			return false;
		if (isnan(inputs[i]))
			return FAIL_CELL(row, columns[i], error, "the input is missing; give a number");
	}
	simulator->run(inputs, &noise, results);
	for (size_t i = 0; i < count_names(simulator->results); i++)
		writer_number(writer, results[i]);
	writer_end_row(writer);
	return true;
}

static bool answer_all(const struct simulator *simulator, struct reader *reader, struct writer *writer,
		       struct error *error)
{
	size_t columns[SIMULATOR_MOST_COLUMNS] = { 0 };
	enum read_status status;
	struct row row;

	for (size_t i = 0; i < count_names(simulator->inputs); i++)
		if (!header_require(reader_header(reader), simulator->inputs[i], &columns[i], error))
			return false;
	writer_row(writer, simulator->results, count_names(simulator->results));
	while ((status = reader_next(reader, &row, error)) == READ_ROW)
		if (!answer(simulator, columns, &row, writer, error) || !writer_flush(writer, error))
			return false;
	return status == READ_END;
}

int simulator_serve(const struct simulator *simulator)
{
	struct error error;
	struct reader *reader = reader_open_exact("-", &error);
	struct writer *writer = writer_open_stdout();
	const bool ok = writer_close(writer, reader && answer_all(simulator, reader, writer, &error), &error);

	reader_close(reader);
	if (!ok)
		(void)fprintf(stderr, "%s: %s\n", program_invocation_short_name, error.message);
	return ok ? 0 : 2;
}
