/* hone campaign: plumbing for hone round. */
#include "campaign/clerk.h"
#include "cli/cli.h"

#include <math.h>
#include <unistd.h>

static const struct cli_tool tool = {
	.usage = "--dir FOLDER [OPTION]...",
	.summary = "Plumbing: keep the books of a run for hone loop and hone round.",
	.details = "The options are those of hone loop. It reads actions and their operands, each ended by a NUL, and "
		   "answers each action before it reads the next. An operand may be empty. The actions are:\n"
		   "begin: check the inputs, set the folder up, and plan\n"
		   "plan: give the next round's number, sizes and seeds\n"
		   "portion USE NEW OUT: save NEW points, and write those that fit the limits\n"
		   "rows EARLIER CURRENT OUT: write the trials of these uses, from earlier rounds and this one\n"
		   "tests OUT: write this round's test trials\n"
		   "imports FILE OUT: write those of its rows that are trials\n"
		   "validate MODEL OUT: write the model's cross-validated scores\n"
		   "check STAGE COUNT IN OUT: hold a user's stage to its contract\n"
		   "save DRAFT FILE: put a finished file in its place\n"
		   "close SOURCE SCORES VERDICT: add the round to curve.csv, and plan\n"
		   "reopen: take the latest rounds out of curve.csv, as far as all their trials failed\n"
		   "account: say what has been learned",
	.example = "printf 'plan\\0' | hone campaign --dir run --space space.csv | tr '\\0' '\\n'",
};

int main(int argc, char **argv)
{
	struct campaign_request request = { .settings = plan_defaults };
	struct plan_settings *settings = &request.settings;
	struct cli_words outputs, inputs;
	const struct cli_option options[] = {
		CLI_TEXT(0, "dir", "FOLDER", &request.folder, "the run"),
		CLI_PATH(0, "space", &request.inputs.space, "the inputs and outputs"),
		CLI_LIST(0, "output", "NAME", &outputs, "an output, for a space that is taken from the pool"),
		CLI_LIST(0, "input", "NAME", &inputs, "an input, likewise"),
		CLI_PATH(0, "pool", &request.inputs.pool, "the candidates"),
		CLI_PATH(0, "test", &request.inputs.test, "a fixed test set"),
		CLI_PATH(0, "import", &request.inputs.import, "results that are there already"),
		CLI_PATH(0, "lookup", &request.inputs.lookup, "recorded results"),
		CLI_TEXT(0, "seed", "N", &request.inputs.seed, "the run's seed"),
		CLI_COUNT(0, "budget", &settings->budget, 0, 1e9, "the most trials"),
		CLI_REAL(0, "max-cost", "C", &settings->max_cost, 0, INFINITY, "the most that they may cost"),
		CLI_COUNT(0, "rounds", &settings->rounds, 0, 1e9, "the most rounds"),
		CLI_TEXT(0, "until", "TEST", &settings->until, "the requirement that ends the run"),
		CLI_COUNT(0, "start", &settings->start, 1, 1e9, "points in the first design"),
		CLI_COUNT(0, "batch", &settings->batch, 1, 1e9, "points in each later round"),
		CLI_COUNT(0, "tests", &settings->tests, 0, 1e9, "test trials in each round"),
		CLI_COUNT(0, "repeat", &settings->repeat, 1, 1e6, "trials of each point"),
		CLI_COUNT(0, "jobs", &settings->jobs, 1, 1e6, "trials at once"),
		CLI_COUNT(0, "max-failures", &settings->max_failures, 1, 1e9, "in a row, that show a broken rig"),
		CLI_FLAG(0, "testing", &settings->testing, "plan test trials by default"),
		CLI_FLAG(0, "regional", &settings->regional, "use the default sizes for error maps and policies"),
		CLI_FLAG(0, "paper", &settings->half_batch, "a batch is half of the first design"),
		CLI_FLAG(0, "manual", &settings->manual, "people run the trials"),
		CLI_TEXT(0, "maximize", "Y", &request.aim.maximize, "what a policy is to raise"),
		CLI_TEXT(0, "minimize", "Y", &request.aim.minimize, "what it is to lower"),
		CLI_TEXT(0, "target", "Y=V", &request.aim.target, "what it is to reach"),
		CLI_END,
	};
	struct error error;

	if (cli_parse(argc, argv, &tool, options).count || !request.folder ||
	    !(request.inputs.space || (request.inputs.pool && outputs.count)))
		cli_usage_error("give --dir, and --space or --pool and --output, and no operand");
	request.inputs.outputs = outputs.items;
	request.inputs.output_count = outputs.count;
	request.inputs.inputs = inputs.items;
	request.inputs.input_count = inputs.count;
	return cli_finish(clerk_serve(&request, stdin, STDOUT_FILENO, &error), &error);
}
