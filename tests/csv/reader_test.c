#include "csv/record.h"
#include "csv/table.h"
#include "csv/writer.h"
#include "support/suite.h"

#include <string.h>
#include <unistd.h>

/* The table as hone would write it, or NULL. Closes the reader. */
static const char *rewritten(struct reader *reader)
{
	if (!reader)
		return NULL;

	struct buffer text = { 0 };
	struct writer *writer = writer_open_buffer(&text);
	const struct header *header = reader_header(reader);
	enum read_status status;
	struct row row;

	writer_row(writer, header->names, header->count);
	while ((status = reader_next(reader, &row, &test_error)) == READ_ROW)
		writer_row(writer, row.cells, header->count);

	const char *result =
		writer_close(writer, status == READ_END, &test_error) ? arena_text(test_arena, text.bytes) : NULL;

	buffer_release(&text);
	reader_close(reader);
	return result;
}

static const char *cleaned(const char *text)
{
	return rewritten(reader_open_text(text, strlen(text), "t.csv", &test_error));
}

static const char clean[] = "x,y\n1.5,2\n3,4.25\n";

static const struct {
	const char *given, *expected;
} accepted[] = {
	{ "x,y\r\n1.5,2\r\n3,4.25", clean },
	{ "x,y\r1.5,2\r3,4.25\r", clean },
	{ "\xef\xbb\xbf\"x\",\"y\"\n\"1.5\",\"2\"\n\"\",\"\"\n\"3\",\"4.25\"", clean },
	{ "x;y\n1.5;2\n3;4.25\n", clean },
	{ "x;y\n1,5;2\n3;4,25\n", clean },
	{ "x\ty\n1,5\t2\n3\t4,25\n", clean },
	{ "x,y\n\"1,5\",2\n3,\"4,25\"\n", clean },
	{ "sep=;\r\nx;y\r\n1,5;2\r\n3;4,25\r\n", clean },
	{ "sep=|\nx|y\n1.5|2\n3|4.25\n", clean },
	{ " x , y\t\n 1.5 , 2\t\n3, \"4.25\" \n", clean },
	{ "\n\nx,y\n\n1.5,2\n  \n,\n3,4.25\n\n", clean },
	{ "x,y,,\n1.5,2,,\n,,,\n3,4.25\n", clean },
	{ "x,,y\n1.5,,2\n3,,4.25\n", clean },
	{ "x,y\n1.5,2\nx,y\n3,4.25\n", clean },
	{ "Run 7\nx,y\n1.5,2\n3,4.25\n", clean },
	{ "Run 7, Monday;;\n;;\nx;y;\n1,5;2;\n3;4,25;\n", clean },
	{ "Run 7, rig B, Monday\n\nx,y\n1.5,2\n3,4.25\n", clean },
	{ "# made by rig, version 2\nx,y\n1.5,2\n3,4.25\n", clean },
	{ "Log\nRig,B\nSpeed,3\n\nx,y\n1.5,2\n3,4.25\n", clean },
	{ "Log\nRig,B\nSpeed,3\na,b,c\n1,2,3\n", "a,b,c\n1,2,3\n" },
	{ "My space\nname,role\nx,input\n", "name,role\nx,input\n" },
	{ "Run 7\n\nx\n1\n", "x\n1\n" },
	{ "x;;\n1,5;;\n", "x\n1.5\n" },
	{ "\"\",\"x\"\n\"1\",NA\n", ",x\n1,NA\n" },
	{ "\"x\"\t\"y\"\n\"1\"\t5\t6\n", ",x,y\n1,5,6\n" },
	{ "Mass, kg;Length, m\n1,5;2,5\n", "\"Mass, kg\",\"Length, m\"\n1.5,2.5\n" },
	{ "x,note\n1,a;b\n2,c;d\n", "x,note\n1,\"a;b\"\n2,\"c;d\"\n" },
	{ "x,size\n1,1/2\" pipe\n", "x,size\n1,\"1/2\"\" pipe\"\n" },
	{ "gait,y\nwalk,1\n\ntrot,NA\nrun,2\n", "gait,y\nwalk,1\ntrot,NA\nrun,2\n" },
	{ "T,t\n", "T,t\n" },
	/* Three digits after a mark: the other numbers decide, and what stays in doubt is left with a comma. */
	{ "x;y\n1,234;5\n", "x,y\n1.234,5\n" },
	{ "x\ty\n1,234\t5\n2\t0,5\n", "x,y\n1.234,5\n2,0.5\n" },
	{ "x\ty\n1,234\t5\n", "x,y\n\"1,234\",5\n" },
	{ "x;y\n1,234;0.5\n", "x,y\n\"1,234\",0.5\n" },
	{ "x;y\n1.234;0,5\n", "x,y\n\"1,234\",0.5\n" },
	{ "x;y\n1.234,5;1.2.2024\n", "x,y\n1234.5,1.2.2024\n" },
	{ "x,ids\n1,\"1,2\"\n", "x,ids\n1,\"1,2\"\n" },
};

START_TEST(a_saved_file_reads_as_the_clean_one)
{
	const char *result = cleaned(accepted[_i].given);

	ASSERT_OK(result);
	ck_assert_str_eq(result, accepted[_i].expected);
}

static const struct {
	const char *given, *words;
} refused[] = {
	{ "", "no header" },
	{ "\n,,\n", "no header" },
	{ "1.5,2\n3,4\n", "line 1: numbers stand where the header should" },
	{ "\"\"\n", "the header has no names" },
	{ "x,y,x\n", "two columns are named 'x'" },
	{ "x,y\n1\n", "line 2: a ragged row, with 1 cell" },
	{ "x,y\n1,2,3\n4,5,6\n", "line 2: a ragged row, with 3 cells" },
	{ "x\n1,2\n3,4\n", "line 2: a ragged row" },
	{ "a,b\nu,v,w\np,q,r\n", "line 2: a ragged row" },
	{ "x,y\n1,2\n\na,b,c\n1,2,3\n", "line 4: a ragged row" },
	{ "x,y\r\n1,\"a\r\nb\rc\"\r\n\r\n2\r\n", "line 6: a ragged row" },
	{ "x,,y\n1,note,2\n", "line 2, column 2: 'note' is in a column with no name" },
	{ "x,y\n1,\"open\n2,3\n", "line 2, column 2: a quote is never closed" },
	{ "x,y\n1,\"a\"b\n", "line 2, column 2: a stray quote" },
	{ "x,y\n1,20 \xb0\n", "line 2: the text is not UTF-8" },
	{ "\xff\xfex", "UTF-16" },
};

START_TEST(a_bad_file_gets_its_cause_named)
{
	ASSERT_FAILS(cleaned(refused[_i].given), refused[_i].words);
}

START_TEST(utf16_is_read_in_both_orders)
{
	static const char little[] = "\xff\xfex\0\t\0\xb0\0\r\0\n\0001\0\t\0002\0";
	static const char big[] = "\xfe\xff\0x\0\t\0\xb0\0\n\0001\0\t\0002";

	ck_assert_pstr_eq(rewritten(reader_open_text(little, sizeof(little) - 1, "t", &test_error)), "x,°\n1,2\n");
	ck_assert_pstr_eq(rewritten(reader_open_text(big, sizeof(big) - 1, "t", &test_error)), "x,°\n1,2\n");
	ASSERT_FAILS(rewritten(reader_open_text("PK\3\4\0\0", 6, "t", &test_error)), "workbook");
}

static const char *repeated(const char *start, const char *part, size_t times)
{
	char *text = arena_take(test_arena, strlen(start) + times * strlen(part) + 1, 1), *end = stpcpy(text, start);

	for (size_t i = 0; i < times; i++)
		end = stpcpy(end, part);
	return text;
}

START_TEST(limits_are_refused)
{
	ASSERT_OK(cleaned(repeated("x\n", "abcd", CELL_BYTES_LIMIT / 4)));
	ASSERT_FAILS(cleaned(repeated("x\nz", "abcd", CELL_BYTES_LIMIT / 4)), "line 2, column 1: the cell is over");
	ASSERT_FAILS(cleaned(repeated("x\n\"", "abcdefg\n", CELL_BYTES_LIMIT / 2)), "is a quote left open");
	ASSERT_FAILS(cleaned(repeated("x\n", "\n", BLANK_ROW_LIMIT + 1)), "blank rows");
	ASSERT_FAILS(cleaned(repeated("x,y\n", "x,y\n", BLANK_ROW_LIMIT + 1)), "nothing but headers");
	ASSERT_FAILS(cleaned(repeated("x", ",x", COLUMN_LIMIT)), "columns");
	ASSERT_FAILS(cleaned(repeated("x", "0123456789abcdef", ROW_BYTES_LIMIT / 16)), "for a row");
}

static const char *random_cell(void)
{
	static const char *const parts[] = { "", "", " ", ",", ";", "\t", "\"", "\n", "\r", "#", "1", "a", "é", "NA" };
	const char *first = parts[random_below(&test_random, COUNT_OF(parts))];

	return arena_format(test_arena, "%s%s", first, parts[random_below(&test_random, COUNT_OF(parts))]);
}

START_TEST(what_was_written_reads_back_unchanged)
{
	for (size_t round = 0; round < 2000; round++) {
		const size_t columns = 1 + round % 3, rows = round % 5;
		const char *cells[5][3];
		struct buffer text = { 0 };
		struct writer *writer = writer_open_buffer(&text);
		struct row row;

		for (size_t i = 0; i <= rows; i++) {
			for (size_t j = 0; j < columns; j++)
				cells[i][j] = i ? random_cell() : arena_format(test_arena, "%sc%zu", random_cell(), j);
			writer_row(writer, cells[i], columns);
		}
		ASSERT_OK(writer_close(writer, true, &test_error));

		struct reader *reader = reader_open_text(text.bytes, text.length, "t", &test_error);

		ASSERT_OK(reader);
		row.cells = reader_header(reader)->names;
		for (size_t i = 0; i <= rows; i++) {
			for (size_t j = 0; j < columns; j++)
				if (strcmp(row.cells[j], cells[i][j]) != 0)
					ck_abort_msg("'%s' changed in: %s", cells[i][j], text.bytes);
			ck_assert(reader_next(reader, &row, &test_error) == (i < rows ? READ_ROW : READ_END));
		}
		reader_close(reader);
		buffer_release(&text);
	}
}

static void send_text(int descriptor, const char *text)
{
	ck_assert(write(descriptor, text, strlen(text)) == (ssize_t)strlen(text));
}

START_TEST(a_pipe_is_answered_row_by_row)
{
	int ends[2];
	struct row row;

	ck_assert(pipe(ends) == 0);
	send_text(ends[1], "x;note\r");

	struct reader *reader = reader_open_descriptor(ends[0], "pipe", &test_error);

	ASSERT_OK(reader);
	send_text(ends[1], "\n1,5;first\r\n\n2;\"half\n");
	ck_assert(reader_next(reader, &row, &test_error) == READ_ROW);
	ck_assert(!reader_ready(reader));
	send_text(ends[1], "done\"\n");
	ck_assert(reader_ready(reader));
	ck_assert_str_eq(row.cells[0], "1.5");

	struct table *table = table_create(reader_header(reader));

	ck_assert(table_refill(table, reader, 10, &test_error) == READ_ROW);
	ck_assert_uint_eq(table_rows(table), 1);
	ck_assert_str_eq(table_row(table, 0).cells[1], "half\ndone");
	ck_assert_uint_eq(table_row(table, 0).line, 4);
	close(ends[1]);
	ck_assert(table_refill(table, reader, 10, &test_error) == READ_END);
	table_free(table);
	reader_close(reader);
	close(ends[0]);
}

START_TEST(rows_are_counted_once_their_end_has_arrived)
{
	int ends[2];
	struct row row;

	ck_assert(pipe(ends) == 0);
	send_text(ends[1], "x,y\r\n1,2\r\n3,4\r\n\r\n5,6");

	struct reader *reader = reader_open_descriptor(ends[0], "pipe", &test_error);

	ASSERT_OK(reader);
	ck_assert_uint_eq(reader_rows_left(reader), NOT_FOUND);
	close(ends[1]);
	for (size_t left = 3; left; left--) {
		ck_assert_uint_eq(reader_rows_left(reader), left);
		ck_assert(reader_ready(reader));
		ck_assert_uint_eq(reader_rows_left(reader), left);
		ck_assert(reader_next(reader, &row, &test_error) == READ_ROW);
	}
	ck_assert_str_eq(row.cells[1], "6");
	ck_assert_uint_eq(reader_rows_left(reader), 0);
	reader_close(reader);
	close(ends[0]);
}

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, a_saved_file_reads_as_the_clean_one, 0, COUNT_OF(accepted));
	tcase_add_loop_test(tests, a_bad_file_gets_its_cause_named, 0, COUNT_OF(refused));
	tcase_add_test(tests, utf16_is_read_in_both_orders);
	tcase_add_test(tests, limits_are_refused);
	tcase_add_test(tests, what_was_written_reads_back_unchanged);
	tcase_add_test(tests, a_pipe_is_answered_row_by_row);
	tcase_add_test(tests, rows_are_counted_once_their_end_has_arrived);
}
