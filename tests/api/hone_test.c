/* libhone as a host sees it, with every learner. */
#include "api/hone.h"

#include "api/allocations.h"
#include "base/parallel.h"
#include "campaign/campaign.h"
#include "model/annotate.h"
#include "support/suite.h"

#include <cblas.h>
#include <locale.h>
#include <math.h>
#include <sys/mman.h>
#include <unistd.h>

enum {
	SPEED,
	GAIT,
	PUSH,
	POINT_SIZE,
	TRIALS = 30,
	SITUATIONS = 8,
	THREADS = 4,
};

static const char SPACE[] = "name,role,type,min,max,levels\n"
			    "speed,input,log,1,10,\ngait,input,choice,,,walk|trot|run\npush,action,real,0,1,\n"
			    "reach,output,real,,,\nhit,output,bool,,,\nwear,cost,real,,,\n"
			    "push * speed < 8.5,constraint,,,,\n";
static const char *const GAITS[] = { "walk", "trot", "run" };

/* The backprop learner is in single precision, and a batch of rows is summed in another order than one row. */
static const double ROUNDING = 1e-4;

static struct hone_error fault;

static struct reader *read_text(const struct buffer *text)
{
	return reader_open_text(text->bytes, text->length, "text", &test_error);
}

static size_t learner_named(const char *name)
{
	const char *summary;
	size_t index = 0;

	while (model_learner_name(index, &summary) && strcmp(model_learner_name(index, &summary), name) != 0)
		index++;
	return index;
}

/* Trains on a rig that is noisy and sometimes fails. Returns the path of the model, which lasts as long as the test. */
static const char *train(size_t learner)
{
	struct space *space = space_parse(test_arena, SPACE, "space", &test_error);
	const int file = memfd_create("model", 0);
	struct buffer text = { 0 };

	buffer_add_text(&text, "speed,gait,push,reach,hit,wear,trial_status\n");
	for (size_t i = 0; i < TRIALS; i++) {
		const double speed = pow(10, random_uniform(&test_random)), push = random_uniform(&test_random);
		const double reach = sin(3 * push) + log(speed) / 4 + 0.1 * push * random_normal(&test_random);

		buffer_format(&text, "%g,%s,%g,%g,%d,%g,%s\n", speed, GAITS[i % 3], push, reach, reach > 1, 1 + push,
			      push > 0.85 ? "failed" : "ok");
	}

	struct reader *reader = read_text(&text);
	struct trials *trials = trials_read(test_arena, space, reader, &test_error);
	struct model *model = model_fit(trials, &(struct fit_settings){ .learner = learner, .threads = 1 });
	struct writer *writer = writer_open(file, "model");

	model_write(model, writer);
	ASSERT_OK(writer_close(writer, true, &test_error));
	model_free(model);
	trials_free(trials);
	reader_close(reader);
	buffer_release(&text);
	return arena_format(test_arena, "/proc/self/fd/%d", file);
}

struct answer {
	double push, reach, doubt, noise, failure, hit_chance, wear, reachable;
};

static const char *const COLUMNS[] = { "push",		"reach_pred", "reach_sd",  "reach_noise",
				       "trial_failure", "hit_prob",   "wear_pred", "reach_reachable" };

struct host {
	struct hone_policy *policy;
	struct hone_predictor *reach, *hit, *wear;
	struct answer answers[SITUATIONS];
};

static double target_of(size_t situation)
{
	return 0.5 * (double)situation;
}

static struct host host_create(const struct hone_model *model)
{
	return (struct host){ .policy = hone_policy_create(model, HONE_TARGET, "reach=0", NULL),
			      .reach = hone_predictor_create(model, "reach", NULL),
			      .hit = hone_predictor_create(model, "hit", NULL),
			      .wear = hone_predictor_create(model, "wear", NULL) };
}

static void host_answer(struct host *host)
{
	for (size_t i = 0; i < SITUATIONS; i++) {
		double point[POINT_SIZE] = { [SPEED] = (double)(3 + i), [GAIT] = (double)(i % 3) };

		hone_policy_retarget(host->policy, target_of(i));

		const enum hone_outcome outcome = hone_choose(host->policy, point);
		const struct hone_prediction reach = hone_predict(host->reach, point);

		host->answers[i] = (struct answer){ point[PUSH],
						    reach.value,
						    reach.doubt,
						    reach.noise,
						    reach.failure,
						    hone_predict(host->hit, point).chances[1],
						    hone_predict(host->wear, point).value,
						    outcome == HONE_CHOSEN };
	}
}

static void host_release(struct host *host)
{
	hone_policy_free(host->policy);
	hone_predictor_free(host->reach);
	hone_predictor_free(host->hit);
	hone_predictor_free(host->wear);
}

/* What `hone predict --target reach=wanted` writes for the same situations. */
static void ask_the_tool(const char *path, struct buffer *answers)
{
	const struct annotate_settings settings = { .wish = "reach=wanted", .aim = AIM_TARGET, .threads = 1 };
	struct model *model = model_read(path, &test_error);
	struct writer *writer = writer_open_buffer(answers);
	struct buffer text = { 0 };
	struct annotate_counts counts;

	buffer_add_text(&text, "speed,gait,wanted\n");
	for (size_t i = 0; i < SITUATIONS; i++)
		buffer_format(&text, "%zu,%s,%g\n", 3 + i, GAITS[i % 3], target_of(i));

	struct reader *reader = read_text(&text);

	ASSERT_OK(writer_close(writer, annotate(model, &settings, reader, writer, &counts, &test_error), &test_error));
	reader_close(reader);
	buffer_release(&text);
	model_free(model);
}

static void assert_same_as_the_tool(const char *path, const struct host *host)
{
	struct buffer text = { 0 };
	struct row row;

	ask_the_tool(path, &text);

	struct reader *reader = read_text(&text);

	for (size_t i = 0; i < SITUATIONS; i++) {
		double ours[COUNT_OF(COLUMNS)], theirs;

		memcpy(ours, &host->answers[i], sizeof(ours));
		ck_assert_int_eq(reader_next(reader, &row, &test_error), READ_ROW);
		for (size_t column = 0; column < COUNT_OF(COLUMNS); column++) {
			ck_assert(cell_number(cell_named(&row, COLUMNS[column]), &theirs));
			ck_assert_double_eq_tol(ours[column], theirs, ROUNDING);
		}
	}
	reader_close(reader);
	buffer_release(&text);
}

struct crowd {
	const struct hone_model *model;
	struct host hosts[THREADS];
};

static void answer_on_a_thread(void *context, size_t index, size_t worker)
{
	struct crowd *crowd = context;

	(void)worker;
	crowd->hosts[index] = host_create(crowd->model);
	host_answer(&crowd->hosts[index]);
	host_release(&crowd->hosts[index]);
}

START_TEST(answers_as_the_tool_does_without_allocating_and_on_any_thread)
{
	const char *path = train((size_t)_i);

	openblas_set_num_threads(2);

	const size_t at_start = allocations;
	struct hone_model *model = hone_model_load(path, &fault);
	struct host host = host_create(model);
	const size_t when_set_up = allocations;

	host_answer(&host);
	ck_assert_uint_eq(allocations - when_set_up, 0);
	ck_assert_uint_gt(when_set_up, at_start);

	struct crowd crowd = { .model = model };

	parallel_for(THREADS, THREADS, answer_on_a_thread, &crowd);
	for (size_t i = 0; i < THREADS; i++)
		ck_assert_mem_eq(crowd.hosts[i].answers, host.answers, sizeof(host.answers));
	ck_assert_int_eq(openblas_get_num_threads(), 2);
	assert_same_as_the_tool(path, &host);
	host_release(&host);
	hone_model_free(model);
}
END_TEST

START_TEST(names_lead_to_places_and_levels)
{
	struct hone_model *model = hone_model_load(train(learner_named("forest")), &fault);

	ck_assert_int_eq(hone_point_size(model), POINT_SIZE);
	ck_assert_int_eq(hone_input_index(model, "push"), PUSH);
	ck_assert_int_eq(hone_input_index(model, "reach"), -1);
	ck_assert_int_eq(hone_level_index(model, "gait", "run"), 2);
	ck_assert_int_eq(hone_level_index(model, "gait", "fly"), -1);
	ck_assert_int_eq(hone_level_index(model, "speed", "run"), -1);
	ck_assert_str_eq(hone_level_name(model, "gait", 1), "trot");
	ck_assert_ptr_null(hone_level_name(model, "gait", 3));
	ck_assert_ptr_null(hone_level_name(model, "gait", -1));
	hone_model_free(model);
}
END_TEST

#define ASSERT_REFUSED(call, words) ck_assert_msg(!(call) && strstr(fault.message, words), "said: %s", fault.message)

START_TEST(a_bad_set_up_is_explained)
{
	const char *path = train(learner_named("forest"));
	struct hone_model *model = hone_model_load(path, &fault);

	ASSERT_REFUSED(hone_predictor_create(model, "speed", &fault), "'speed' names no output");
	ASSERT_REFUSED(hone_predictor_create(NULL, "reach", &fault), "needs a model");
	ASSERT_REFUSED(hone_policy_create(model, HONE_TARGET, "reach", &fault), "a target needs a number");
	ASSERT_REFUSED(hone_policy_create(model, (enum hone_aim)3, "reach", &fault), "an aim");
	ASSERT_REFUSED(hone_model_load("no-such-model.csv", &fault), "no-such-model.csv");
	ck_assert_int_eq(truncate(path, 2000), 0);
	ASSERT_REFUSED(hone_model_load(path, &fault), path);
	ck_assert_ptr_null(hone_model_load(NULL, NULL));
	ck_assert(uselocale(NULL) == LC_GLOBAL_LOCALE);
	hone_model_free(model);
}
END_TEST

START_TEST(a_bad_point_has_no_answer)
{
	struct hone_model *model = hone_model_load(train(learner_named("forest")), &fault);
	struct hone_policy *policy = hone_policy_create(model, HONE_MAXIMIZE, "hit", &fault);
	struct host host = host_create(model);
	double points[][POINT_SIZE] = { { NAN, 0 }, { INFINITY, 0 }, { 0, 0 }, { 2, 3 }, { 2, -1 }, { 2, 0.5 } };

	for (size_t i = 0; i < COUNT_OF(points); i++) {
		ck_assert_double_nan(hone_predict(host.reach, points[i]).value);
		ck_assert_double_nan(hone_predict(host.hit, points[i]).chances[0]);
		ck_assert_int_eq(hone_choose(policy, points[i]), HONE_NO_ACTION);
		ck_assert_double_nan(points[i][PUSH]);
	}
	ck_assert(!hone_policy_retarget(policy, 2));
	ck_assert(!hone_policy_retarget(host.policy, NAN));
	ck_assert_int_eq(hone_choose(policy, (double[POINT_SIZE]){ 2, 1, NAN }), HONE_CHOSEN);
	hone_policy_free(policy);
	host_release(&host);
	hone_model_free(model);
}
END_TEST

void add_tests(TCase *tests)
{
	tcase_add_loop_test(tests, answers_as_the_tool_does_without_allocating_and_on_any_thread, 0,
			    (int)learner_named(""));
	tcase_add_test(tests, names_lead_to_places_and_levels);
	tcase_add_test(tests, a_bad_set_up_is_explained);
	tcase_add_test(tests, a_bad_point_has_no_answer);
}
