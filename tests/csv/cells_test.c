#include "csv/extension.h"
#include "csv/number.h"
#include "support/suite.h"

#include <fcntl.h>
#include <limits.h>
#include <math.h>
#include <string.h>
#include <unistd.h>

static const struct header one_column = { "t.csv", 1, 1, (const char *const[]){ "y" } };

static bool read_number(const char *cell, size_t line, double *value)
{
	return row_number(&(struct row){ &one_column, "t.csv", line, &cell }, 0, value, &test_error);
}

START_TEST(numbers_read_back_exactly)
{
	char text[NUMBER_TEXT_SIZE];

	for (size_t i = 0; i < 20000; i++) {
		const uint64_t bits = random_bits(&test_random);
		double value, back;

		memcpy(&value, &bits, sizeof(value));
		if (number_format(value, text) ? !number_parse(text, &back) || back != value : isfinite(value))
			ck_abort_msg("%a became '%s'", value, text);
	}
	number_format(200000, text);
	ck_assert_str_eq(text, "200000");
	number_format(0.1, text);
	ck_assert_str_eq(text, "0.1");
}

START_TEST(numbers_are_read_as_people_write_them)
{
	static const struct {
		const char *cell;
		double value;
	} cases[] = { { "+1", 1 },
		      { " 2.5 ", 2.5 },
		      { "2,5", 2.5 },
		      { "0,125", 0.125 },
		      { "1,5E3", 1500 },
		      { "1,234.5", 1234.5 },
		      { "1.234,5", 1234.5 },
		      { "1 234,5", 1234.5 },
		      { "1'234", 1234 },
		      { "1,234,567", 1234567 },
		      { "−3", -3 },
		      { ".5", 0.5 },
		      { "1234,567", 1234.567 } };
	static const char *const missing[] = { "", " ", "NA", "nan", "N/A", "#N/A", "-inf", "Infinity" };
	double value;

	for (size_t i = 0; i < COUNT_OF(cases); i++) {
		ASSERT_OK(read_number(cases[i].cell, 9, &value));
		ck_assert_double_eq(value, cases[i].value);
	}
	for (size_t i = 0; i < COUNT_OF(missing); i++) {
		ASSERT_OK(read_number(missing[i], 9, &value));
		ck_assert_double_nan(value);
	}
	ck_assert(!cell_is_missing("None"));
}

START_TEST(what_is_no_number_gets_its_cause_named)
{
	double value;

	ASSERT_FAILS(read_number("1,234", 9, &value), "t.csv, line 9, column y: '1,234' is ambiguous");
	ASSERT_FAILS(read_number("<5", 9, &value), "bound");
	ASSERT_FAILS(read_number("mm", 2, &value), "units");
	ASSERT_FAILS(read_number("5 mm", 9, &value), "no unit");
	ASSERT_FAILS(read_number("#DIV/0!", 9, &value), "formula");
	ASSERT_FAILS(read_number("1e999", 9, &value), "too large");
	ASSERT_FAILS(read_number("0x10", 9, &value), "not a number");
	ASSERT_FAILS(read_number("1,2,3", 9, &value), "not a number");
	ASSERT_FAILS(read_number("1 2", 9, &value), "not a number");
}

START_TEST(truth_has_several_spellings)
{
	static const char *const words[] = { "FALSE", "True", "no", " Yes", "0", "1.0" };
	double value;

	for (size_t i = 0; i < COUNT_OF(words); i++)
		ck_assert(cell_bool(words[i], &value) && value == (double)(i % 2));
	ck_assert(!cell_bool("2", &value) && !cell_bool("maybe", &value));
}

START_TEST(names_match_as_people_retype_them)
{
	const struct header header = { "t.csv", 1, 3, (const char *const[]){ "T", "t", "Größe  in µm" } };
	size_t column;

	ck_assert_uint_eq(header_find(&header, "t"), 1);
	ck_assert_uint_eq(header_find(&header, " GRÖßE in\u00a0µm "), 2);
	ck_assert(name_equal("0,5", "0.5") && !name_equal("a b", "ab") && !name_equal("a", "ab"));
	ASSERT_FAILS(header_require(&header, "x", &column, &test_error), "no column 'x'");
}

START_TEST(added_columns_replace_stale_ones)
{
	const struct header header = { "t.csv", 1, 2, (const char *const[]){ "y_pred", "x" } };
	const char *const added[] = { "Y_pred", "y_pred" };
	const struct extension *extension = extension_create(test_arena, &header, added, 2);
	struct buffer text = { 0 };
	struct writer *writer = writer_open_buffer(&text);

	extension_write_header(extension, writer);
	extension_write_row(extension, writer,
			    &(struct row){ &header, "t.csv", 2, (const char *const[]){ "old", "1" } },
			    (const char *const[]){ "2", "3" });
	writer_text(writer, "half a row");
	ASSERT_OK(writer_close(writer, true, &test_error));
	ck_assert_str_eq(text.bytes, "y_pred,x,Y_pred\n3,1,2\n");
	buffer_release(&text);
}

/* A pipe in packet mode shows each write by itself. */
START_TEST(each_write_to_a_pipe_is_whole_rows)
{
	static const char row[] = "\"two\nlines\",12345\n";
	char piece[2 * PIPE_BUF];
	size_t total = 0;
	int ends[2];

	ck_assert(pipe2(ends, O_DIRECT) == 0);

	struct writer *writer = writer_open(ends[1], "pipe");

	for (size_t i = 0; i < 1000; i++)
		writer_row(writer, (const char *const[]){ "two\nlines", "12345" }, 2);
	ASSERT_OK(writer_close(writer, true, &test_error));
	close(ends[1]);
	for (ssize_t length; (length = read(ends[0], piece, sizeof(piece))) > 0; total += (size_t)length)
		ck_assert_uint_eq((size_t)length % strlen(row), 0);
	ck_assert_uint_eq(total, 1000 * strlen(row));
	close(ends[0]);
}

void add_tests(TCase *tests)
{
	tcase_add_test(tests, numbers_read_back_exactly);
	tcase_add_test(tests, numbers_are_read_as_people_write_them);
	tcase_add_test(tests, what_is_no_number_gets_its_cause_named);
	tcase_add_test(tests, truth_has_several_spellings);
	tcase_add_test(tests, names_match_as_people_retype_them);
	tcase_add_test(tests, added_columns_replace_stale_ones);
	tcase_add_test(tests, each_write_to_a_pipe_is_whole_rows);
}
