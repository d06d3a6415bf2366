#include "score/errormap.h"
#include "support/suite.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static const char space_text[] = "name,role,type,min,max,levels\n"
				 "x,input,real,0,1,\nz,input,real,0,1,\nlegs,input,int,2,6,\n"
				 "gait,input,choice,,,walk|trot|hop\nwait,action,real,0,1,\ny,output,real,,,\n";
static const char *const gaits[] = { "walk", "trot", "hop" };

struct situation {
	double x, z;
	size_t legs, gait;
};

typedef const char *test_marks(struct situation at);

static const char *explained(const char *columns, test_marks *marks, size_t rows)
{
	const struct space *space = space_parse(test_arena, space_text, "space", &test_error);
	struct buffer table = { 0 }, text = { 0 };
	struct tested tested;

	ASSERT_OK(space);
	buffer_add_text(&table, arena_format(test_arena, "x,z,legs,gait,%s\n", columns));
	for (size_t i = 0; i < rows; i++) {
		struct situation at = { .x = random_uniform(&test_random) };

		at.z = random_uniform(&test_random);
		at.legs = 2 + random_below(&test_random, 5);
		at.gait = random_below(&test_random, 3);
		buffer_add_text(&table, arena_format(test_arena, "%.4f,%.4f,%zu,%s,%s\n", at.x, at.z, at.legs,
						     gaits[at.gait], marks(at)));
	}

	struct reader *reader = reader_open_text(table.bytes, table.length, "tested", &test_error);

	ASSERT_OK(reader && tested_read(&tested, test_arena, space, reader, true, &test_error));
	errormap_explain(&tested, 1, &text);

	const char *result = arena_text(test_arena, text.bytes);

	tested_release(&tested);
	reader_close(reader);
	buffer_release(&table);
	buffer_release(&text);
	return result;
}

static void assert_says(const char *text, const char *words)
{
	ck_assert_msg(strstr(text, words), "no '%s' in:\n%s", words, text);
}

static const char *miss_at_rate(double rate)
{
	return random_uniform(&test_random) < rate ? "1" : "0";
}

static const char *misses_in_a_box(struct situation at)
{
	return miss_at_rate(at.x > 0.7 && at.z > 0.2 && at.z < 0.6 ? 0.8 : 0.05);
}

static void assert_range(const char *text, const char *start, double low, double high)
{
	char *end;

	assert_says(text, start);
	ck_assert_double_eq_tol(strtod(strstr(text, start) + strlen(start), &end), low, 0.05);
	ck_assert_double_eq_tol(strtod(end + strlen(" to "), NULL), high, 0.05);
}

START_TEST(a_planted_box_is_found)
{
	const char *text = explained("miss", misses_in_a_box, 600);

	assert_range(text, "Region 1: x from ", 0.7, 1);
	assert_range(text, ", z from ", 0.2, 0.6);
	ck_assert(!strstr(text, "Region 2"));
}

static const char *misses_of_some_kinds(struct situation at)
{
	return miss_at_rate(at.legs >= 5 && at.gait == 2 ? 0.9 : 0.05);
}

START_TEST(whole_numbers_and_levels_are_named)
{
	assert_says(explained("miss", misses_of_some_kinds, 400), "Region 1: legs from 5 to 6, gait is hop\n");
}

static const char *even_misses(struct situation at)
{
	(void)at;
	return miss_at_rate(0.2);
}

START_TEST(even_misses_have_no_region)
{
	size_t alarms = 0;

	for (size_t i = 0; i < 40; i++)
		alarms += !strstr(explained("miss", even_misses, 200), "No region stands out");
	ck_assert_uint_le(alarms, 2);
	assert_says(explained("miss", even_misses, 1), "No region");
	assert_says(explained("miss", even_misses, 0), "no scored tests");
}

/* miss, error_size, y_error and y_noise, where no tolerance was given. */
static const char *marks_of(double bias, double noise)
{
	const double error = bias + noise * random_normal(&test_random);

	return arena_format(test_arena, ",%g,%g,%g", error < 0 ? -error : error, error, noise);
}

static const char *noisy_edge(struct situation at)
{
	return marks_of(0, at.x > 0.75 ? 1 : 0.05);
}

static const char *biased_edge(struct situation at)
{
	return marks_of(at.x > 0.75 ? at.z + 0.5 : 0, 0.05);
}

/* As noisy_edge, from a model that takes the noise to be even. */
static const char *unseen_noise(struct situation at)
{
	return arena_format(test_arena, "%s,0.05", noisy_edge(at));
}

/* Too fine to see among neighbours in all of the inputs. */
static const char *rippled_edge(struct situation at)
{
	return marks_of(at.x > 0.75 ? sin(25 * at.z) : 0, 0.05);
}

START_TEST(noise_is_told_from_lack_of_data)
{
	assert_says(explained("miss,error_size,y_error,y_noise", noisy_edge, 400), "is only noisy");
	assert_says(explained("miss,error_size,y_error,other", noisy_edge, 400), "looks only noisy");
	assert_says(explained("miss,error_size,y_error,other", biased_edge, 400), "More data here should help");
	assert_says(explained("miss,error_size,y_error,other,y_noise", unseen_noise, 400), "looks only noisy");
	assert_says(explained("miss,error_size,y_error,other", rippled_edge, 400), "More data here should help");
}

void add_tests(TCase *tests)
{
	tcase_add_test(tests, a_planted_box_is_found);
	tcase_add_test(tests, whole_numbers_and_levels_are_named);
	tcase_add_test(tests, even_misses_have_no_region);
	tcase_add_test(tests, noise_is_told_from_lack_of_data);
}
