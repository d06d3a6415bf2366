/* Any bytes give a table or a message, and a table that is written reads back as it was. */
#include "csv/reader.h"
#include "csv/writer.h"
#include "fuzz/fuzz.h"

#include <string.h>

static void read_cells(const struct row *row)
{
	struct error error;
	double value;

	for (size_t i = 0; i < row->header->count; i++) {
		if (!row_number(row, i, &value, &error) || !row_bool(row, i, &value, &error))
			fuzz_require(strstr(error.message, ", line "), "an error names its line");
		fuzz_require(name_equal(row->cells[i], row->cells[0]) ==
				     (name_hash(row->cells[i]) == name_hash(row->cells[0])),
			     "names are equal when their hashes are");
	}
}

static bool copy(const char *text, size_t length, struct buffer *written, struct error *error)
{
	struct reader *reader = reader_open_text(text, length, "fuzz", error);

	if (!reader)
		return false;

	struct writer *writer = writer_open_buffer(written);
	const struct header *header = reader_header(reader);
	enum read_status status;
	struct row row;

	writer_row(writer, header->names, header->count);
	while ((status = reader_next(reader, &row, error)) == READ_ROW) {
		fuzz_require(reader_ready(reader), "a text never keeps its reader waiting");
		read_cells(&row);
		writer_row(writer, row.cells, header->count);
	}
	reader_close(reader);
	return writer_close(writer, status == READ_END, error);
}

int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length)
{
	struct buffer once = { 0 }, twice = { 0 };
	struct error error;

	if (copy((const char *)bytes, length, &once, &error)) {
		fuzz_require(copy(once.bytes, once.length, &twice, &error), error.message);
		fuzz_require(once.bytes && twice.bytes && !strcmp(once.bytes, twice.bytes),
			     "what was written reads back unchanged");
	}
	buffer_release(&once);
	buffer_release(&twice);
	return 0;
}
