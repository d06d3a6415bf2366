#include "campaign/actions.h"

#include "campaign/account.h"
#include "campaign/contract.h"
#include "campaign/curve.h"
#include "campaign/points.h"
#include "score/inspect.h"

#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

enum {
	/* Users' scripts hand their seed to generators such as NumPy's and R's, which take only 31 or 32 bits. */
	SCRIPT_SEED_SHIFT = 33,
	INSPECT_SCORES = 0 /* the first of inspect's tables */
};

struct job {
	const struct campaign_request *request;
	const char *const *operands;
	struct campaign campaign;
	struct aim aim;
	struct writer *writer; /* for an action that writes a table */
	struct buffer *reply;
};

void reply_add(struct buffer *reply, const char *key, const char *value)
{
	buffer_format(reply, "%s %s", key, value);
	buffer_add(reply, "", 1);
}

static void reply(struct job *job, const char *key, const char *value)
{
	reply_add(job->reply, key, value);
}

static void reply_count(struct job *job, const char *key, uint64_t count)
{
	reply(job, key, arena_format(job->campaign.arena, "%" PRIu64, count));
}

static void reply_seeds(struct job *job)
{
	static const char *const stages[] = { "sample", "train", "predict", "test", "errormap", "filter", "merge" };
	const struct campaign *campaign = &job->campaign;

	for (size_t use = 0; use < USE_COUNT; use++) {
		const char *prefix = arena_format(campaign->arena, "seed-%s-", use_name(use, NULL));
		const char *key = arena_format(campaign->arena, "%strial", prefix);

		reply_count(job, key, campaign_seed(campaign, campaign->round, key));
		for (size_t i = 0; i < COUNT_OF(stages); i++) {
			key = arena_format(campaign->arena, "%s%s", prefix, stages[i]);
			reply_count(job, key, campaign_seed(campaign, campaign->round, key) >> SCRIPT_SEED_SHIFT);
		}
	}
	reply_count(job, "seed-design", campaign_seed(campaign, 0, "design"));
}

static void reply_aim(struct job *job)
{
	static const char *const kinds[] = { "", "class", "target", "extreme" };

	reply(job, "aim", kinds[job->aim.kind]);
	if (job->aim.kind == AIM_CLASS)
		reply(job, "success", arena_format(job->campaign.arena, "%s=%s", job->aim.output, job->aim.value));
}

static void reply_failures(struct job *job)
{
	const struct campaign *campaign = &job->campaign;
	const bool is_broken = plan_rig_looks_broken(campaign, &job->request->settings);

	reply_count(job, "failing", is_broken ? campaign->failed_in_a_row : 0);
	if (campaign->failed_in_a_row) {
		const struct row last = table_row(campaign->trials, table_rows(campaign->trials) - 1);

		reply(job, "reason", cell_named(&last, "trial_reason"));
	}
}

static bool plan(struct job *job, struct error *error)
{
	static const char *const ends[] = { "", "met", "rounds", "budget", "cost" };
	const struct campaign *campaign = &job->campaign;
	char cost_left[NUMBER_TEXT_SIZE];
	struct plan next;

	if (!plan_round(campaign, &job->request->settings, &next, error))
		return false;
	number_format(next.cost_left, cost_left);
	reply_count(job, "round", campaign->round);
	reply(job, "end", ends[next.end]);
	reply_count(job, "design", next.is_design);
	reply_count(job, "stock", next.takes_stock);
	reply_count(job, "batch", next.batch);
	reply_count(job, "candidates", next.candidates);
	reply_count(job, "tests", next.tests);
	reply_count(job, "look", next.look);
	reply(job, "cost-left", cost_left);
	reply_count(job, "results", table_rows(campaign->trials) - campaign->spent.failed - campaign->imported.failed);
	reply_failures(job);
	reply_aim(job);
	reply_seeds(job);
	return true;
}

static bool begin(struct job *job, struct error *error)
{
	reply(job, "inputs", account_of_inputs(&job->campaign));
	return plan(job, error);
}

static enum use use_named(const char *name)
{
	return strcmp(name, use_name(USE_TEST, NULL)) == 0 ? USE_TEST : USE_TRAIN;
}

static bool portion(struct job *job, struct error *error)
{
	static const char *const portions[] = { "none", "done", "cut", "some", "rest" };
	const enum use use = use_named(job->operands[0]);
	const char *draft = job->operands[1];
	enum portion next = PORTION_NONE;

	if ((*draft && !points_save(&job->campaign, use, draft, error)) ||
	    !points_write_portion(&job->campaign, &job->request->settings, use, job->writer, &next, error))
		return false;
	reply(job, "portion", portions[next]);
	return true;
}

static bool rows(struct job *job, struct error *error)
{
	const char *earlier = job->operands[0], *current = job->operands[1];
	struct selection selection;

	(void)error;
	for (size_t use = 0; use < USE_COUNT; use++) {
		selection.earlier[use] = strstr(earlier, use_name(use, NULL)) != NULL;
		selection.current[use] = strstr(current, use_name(use, NULL)) != NULL;
	}
	campaign_write_trials(&job->campaign, &selection, job->writer);
	return true;
}

static bool tests(struct job *job, struct error *error)
{
	(void)error;
	aim_write_tests(&job->campaign, &job->aim, job->writer);
	return true;
}

static bool imports(struct job *job, struct error *error)
{
	size_t untried = 0;

	if (!inputs_write_imports(job->campaign.arena, job->operands[0], job->campaign.space, job->writer, &untried,
				  error))
		return false;
	reply_count(job, "untried", untried);
	return true;
}

static bool validate(struct job *job, struct error *error)
{
	struct model *model = model_read(job->operands[0], error);

	if (!model)
		return false;
	inspect_write(model, INSPECT_SCORES, job->writer);
	model_free(model);
	return true;
}

static bool check(struct job *job, struct error *error)
{
	const struct stage_run run = { .count = strtoull(job->operands[1], NULL, 10),
				       .input = *job->operands[2] ? job->operands[2] : NULL,
				       .output = job->operands[3],
				       .has_pool = job->request->inputs.pool != NULL };

	return contract_check(job->campaign.arena, job->campaign.space, job->operands[0], &run, error);
}

static bool save(struct job *job, struct error *error)
{
	return save_draft(job->operands[0], job->operands[1], error);
}

static bool close_round(struct job *job, struct error *error)
{
	const char *verdict = job->operands[2];
	const struct round_scores scores = { .source = job->operands[0],
					     .path = *job->operands[1] ? job->operands[1] : NULL,
					     .until = *verdict ? job->request->settings.until : NULL,
					     .verdict = verdict,
					     .aim = &job->aim };

	if (!curve_add_round(&job->campaign, &scores, error))
		return false;
	reply(job, "progress", account_of_round(&job->campaign));
	campaign_next_round(&job->campaign);
	return plan(job, error);
}

static bool reopen(struct job *job, struct error *error)
{
	return curve_cut(&job->campaign, job->campaign.last_good_round, error);
}

static bool account(struct job *job, struct error *error)
{
	(void)error;
	reply(job, "account", account_of_run(&job->campaign));
	return true;
}

static const struct action {
	const char *name;
	size_t operand_count;
	bool (*run)(struct job *job, struct error *error);
	bool reads_books;
	bool writes_table; /* to the file that its last operand names */
} actions[] = {
	{ "begin", 0, begin, .reads_books = true },
	{ "plan", 0, plan, .reads_books = true },
	{ "portion", 3, portion, .reads_books = true, .writes_table = true },
	{ "rows", 3, rows, .reads_books = true, .writes_table = true },
	{ "tests", 1, tests, .reads_books = true, .writes_table = true },
	{ "imports", 2, imports, .reads_books = true, .writes_table = true },
	{ "validate", 2, validate, .writes_table = true },
	{ "check", 4, check, .reads_books = true },
	{ "save", 2, save, .reads_books = false },
	{ "close", 3, close_round, .reads_books = true },
	{ "reopen", 0, reopen, .reads_books = true },
	{ "account", 0, account, .reads_books = true },
};

const struct action *action_find(const char *name)
{
	for (size_t i = 0; i < COUNT_OF(actions); i++)
		if (strcmp(actions[i].name, name) == 0)
			return &actions[i];
	return NULL;
}

size_t action_operand_count(const struct action *action)
{
	return action->operand_count;
}

static bool run(const struct action *action, struct job *job, struct arena *arena, struct error *error)
{
	const struct campaign_request *request = job->request;

	if (action->run == begin && !campaign_begin(arena, request->folder, &request->inputs, error))
		return false;
	if (action->reads_books && (!campaign_read(&job->campaign, arena, request->folder, error) ||
				    !aim_parse(&job->campaign, &request->aim, &job->aim, error)))
		return false;
	return action->run(job, error);
}

bool action_run(const struct action *action, const struct campaign_request *request, const char *const *operands,
		struct buffer *reply, struct error *error)
{
	struct arena *arena = arena_create();
	struct buffer table = { 0 };
	struct job job = {
		.request = request, .operands = operands, .writer = writer_open_buffer(&table), .reply = reply
	};
	const bool ok = writer_close(job.writer, run(action, &job, arena, error), error) &&
			(!action->writes_table || write_scratch(operands[action->operand_count - 1], &table, error));

	buffer_release(&table);
	campaign_release(&job.campaign);
	arena_free(arena);
	return ok;
}
