#include "base/file.h"
#include "run/journal.h"
#include "support/suite.h"

#include <unistd.h>

static const char *const NAMES[] = { "odd\tname" };
static const struct header HEADER = { .source = "points", .count = 1, .names = NAMES };

struct scratch {
	int descriptor;
	const char *path;
};

static struct scratch open_scratch(void)
{
	const int descriptor = file_open_scratch(&test_error);

	ASSERT_OK(descriptor >= 0);
	return (struct scratch){ descriptor, arena_format(test_arena, "/proc/self/fd/%d", descriptor) };
}

static struct journal *open_to_add(struct scratch file)
{
	struct journal *journal = journal_open(file.path, JOURNAL_ADD, &test_error);

	ASSERT_OK(journal);
	return journal;
}

/* Returns the size of the file afterwards. */
static off_t add(struct scratch file, uint64_t key, enum trial_status status, const char *text)
{
	struct journal *journal = open_to_add(file);
	struct trial trial = { .key = key, .id = ~key, .status = status, .seconds = 0.1 };

	fields_add_text(&trial.point, text);
	pairs_add(&trial.results, "y", text);
	journal_add(journal, &trial, &HEADER);
	ASSERT_OK(journal_sync(journal, &test_error));
	journal_close(journal);
	trial_release(&trial);
	return lseek(file.descriptor, 0, SEEK_END);
}

static const struct trial *find(struct journal *journal, uint64_t key)
{
	ck_assert_uint_ne(journal_find(journal, key), NOT_FOUND);

	const struct trial *entry = journal_get(journal, journal_find(journal, key), &test_error);

	ASSERT_OK(entry);
	return entry;
}

START_TEST(any_text_reads_back)
{
	static const char awkward[] = "\t\n\r\\tn, \"\xc3";
	const struct scratch file = open_scratch();
	char texts[30][8] = { 0 };

	for (size_t key = 0; key < COUNT_OF(texts); key++) {
		for (size_t i = random_below(&test_random, sizeof(texts[0])); i--;)
			texts[key][i] = awkward[random_below(&test_random, strlen(awkward))];
		add(file, key, TRIAL_OK, texts[key]);
	}

	struct journal *journal = open_to_add(file);

	for (size_t key = 0; key < COUNT_OF(texts); key++) {
		const struct trial *entry = find(journal, key);

		ck_assert_uint_eq(entry->id, ~key);
		ck_assert_double_eq(entry->seconds, 0.1);
		ck_assert_str_eq(pairs_find(&entry->point, NAMES[0]), texts[key]);
		ck_assert_str_eq(pairs_find(&entry->results, "y"), texts[key]);
	}
	journal_close(journal);
}
END_TEST

START_TEST(a_cut_at_any_byte_keeps_the_whole_entries_and_takes_more)
{
	const struct scratch file = open_scratch();
	const off_t first_end = add(file, 1, TRIAL_OK, "1.25"), end = add(file, 2, TRIAL_OK, "2.25");

	for (off_t cut = end - 2; cut >= 0; cut--) {
		ck_assert_int_eq(ftruncate(file.descriptor, cut), 0);
		add(file, 3, TRIAL_OK, "3.25");

		struct journal *journal = open_to_add(file);

		ck_assert_uint_eq(journal_count(journal), cut >= first_end - 1 ? 2 : 1);
		ck_assert_uint_eq(journal_find(journal, 2), NOT_FOUND);
		ck_assert_str_eq(pairs_find(&find(journal, 3)->results, "y"), "3.25");
		journal_close(journal);
	}
}
END_TEST

START_TEST(a_later_entry_takes_a_failure_back)
{
	const struct scratch file = open_scratch();

	add(file, 1, TRIAL_FAILED, "");
	add(file, 1, TRIAL_PENDING, "");

	struct journal *journal = open_to_add(file);

	ck_assert_uint_eq(journal_count(journal), 1);
	ck_assert_int_eq(find(journal, 1)->status, TRIAL_PENDING);
	journal_close(journal);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_test(tests, any_text_reads_back);
	tcase_add_test(tests, a_cut_at_any_byte_keeps_the_whole_entries_and_takes_more);
	tcase_add_test(tests, a_later_entry_takes_a_failure_back);
}
