#include "view/exhibit.h"

#include "base/parallel.h"
#include "campaign/curve.h"

#include <math.h>
#include <sys/stat.h>

enum {
	MAP_ROWS = 1000 /* enough for a picture, and fitted in a moment */
};

static const char *path_of(const struct exhibit *exhibit, const char *name)
{
	return arena_format(exhibit->arena, "%s/%s", exhibit->folder, name);
}

static bool read_trials(struct exhibit *exhibit, struct error *error)
{
	if (!path_exists(path_of(exhibit, "trials.csv")))
		return FAIL(error, "%s has no trials.csv; give the --dir of a loop that has run a trial",
			    exhibit->folder);

	struct space *space = space_read(exhibit->arena, path_of(exhibit, "space.csv"), error);
	struct reader *reader = space ? reader_open(path_of(exhibit, "trials.csv"), error) : NULL;

	exhibit->space = space;
	exhibit->trials = reader ? trials_read(exhibit->arena, space, reader, error) : NULL;
	reader_close(reader);
	return exhibit->trials && (space->output_count || FAIL(error, "%s: the space has no outputs", exhibit->folder));
}

static bool read_tests(struct exhibit *exhibit, struct error *error)
{
	const char *path = path_of(exhibit, "tested.csv");
	struct error unscored;

	if (!path_exists(path))
		return true;

	struct reader *reader = (exhibit->tested_rows = table_read(path, error)) ? reader_open(path, error) : NULL;

	if (!reader)
		return false;
	/* Tests that say nothing of where misses fall, as in a space of actions alone, still show the fit. */
	if (!tested_read(&exhibit->tested, exhibit->arena, exhibit->space, reader, true, &unscored) ||
	    !exhibit->tested.trials->rows) {
		tested_release(&exhibit->tested);
		exhibit->tested = (struct tested){ 0 };
	}
	reader_close(reader);
	return true;
}

static void read_model(struct exhibit *exhibit)
{
	exhibit->model = model_read(path_of(exhibit, "model.csv"), &exhibit->model_error);
	if (!exhibit->model)
		return;

	const struct space *space = model_space(exhibit->model);
	bool same = space->count == exhibit->space->count && space->input_count == exhibit->space->input_count;

	for (size_t i = 0; same && i < space->count; i++)
		same = name_equal(space->variables[i].name, exhibit->space->variables[i].name) &&
		       space->variables[i].type == exhibit->space->variables[i].type &&
		       (i >= space->input_count ||
			space->variables[i].level_count == exhibit->space->variables[i].level_count);
	if (same)
		return;
	error_set(&exhibit->model_error, "%s is not a model of space.csv", path_of(exhibit, "model.csv"));
	model_free(exhibit->model);
	exhibit->model = NULL;
}

bool exhibit_open(struct exhibit *exhibit, const char *path, struct error *error)
{
	struct stat status;

	*exhibit = (struct exhibit){ .arena = arena_create(), .folder = path };
	if (stat(path, &status) != 0 || !S_ISDIR(status.st_mode))
		return (exhibit->curve = table_read(path, error)) != NULL;
	if (!path_exists(path_of(exhibit, "trials.csv")) && path_exists(path_of(exhibit, "curves.csv")))
		return (exhibit->curve = table_read(path_of(exhibit, "curves.csv"), error)) != NULL;
	if (!read_trials(exhibit, error) || !(exhibit->curve = curve_read(path_of(exhibit, "curve.csv"), error)))
		return false;
	read_model(exhibit);
	return read_tests(exhibit, error);
}

void exhibit_close(struct exhibit *exhibit)
{
	tested_release(&exhibit->tested);
	table_free(exhibit->tested_rows);
	model_free(exhibit->model);
	table_free(exhibit->curve);
	trials_free(exhibit->trials);
	arena_free(exhibit->arena);
}

/* The curve leaves r2 out of a score against a target. */
bool exhibit_has_target(const struct exhibit *exhibit, const char *output)
{
	return exhibit->tested_rows && space_action_count(exhibit->space) &&
	       !isnan(curve_latest(exhibit->curve, arena_format(exhibit->arena, "%s_rmse", output))) &&
	       isnan(curve_latest(exhibit->curve, arena_format(exhibit->arena, "%s_r2", output)));
}

struct model *exhibit_error_map(const struct exhibit *exhibit)
{
	struct trials some = *exhibit->tested.trials;

	some.rows = size_min(some.rows, MAP_ROWS);
	return model_fit(&some, &(struct fit_settings){ .kind = MODEL_OF_MISSES, .threads = parallel_cores() });
}
