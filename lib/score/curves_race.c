#include "score/curves_race.h"

#include "csv/table.h"

#include <math.h>
#include <string.h>

enum axis {
	AXIS_TRIALS,
	AXIS_COST,
	AXIS_COUNT
};

static const char *const AXIS_NAMES[] = { "trials", "cost" };

/* The columns of a curve that are compared, by the end of their names. */
static const struct metric {
	const char *ending, *name;
	enum average average; /* a rate is read as its complement; a plain mean is no error, and gives no savings */
} METRICS[] = {
	{ "_rmse", "rmse", AVERAGE_GEOMETRIC },
	{ "_accuracy", "error_rate", AVERAGE_RATE },
	{ "_success", "miss_rate", AVERAGE_RATE },
	{ "_mean", "mean", AVERAGE_PLAIN },
};

struct score {
	const char *column, *output;
	const struct metric *metric;
};

struct entrant {
	const char *name;
	size_t runs;
	struct table **curves;
	struct bundle (*bundles)[AXIS_COUNT]; /* for each score */
};

struct race {
	struct arena *arena;
	struct entrant *entrants;
	struct score *scores;
	const char *const *baselines;
	size_t entrant_count, score_count, baseline_count;
};

static struct entrant *find_entrant(const struct race *race, const char *name)
{
	for (size_t i = 0; i < race->entrant_count; i++)
		if (strcmp(race->entrants[i].name, name) == 0)
			return &race->entrants[i];
	return NULL;
}

static const char *method_of(struct arena *arena, const char *path)
{
	char *folder = arena_text(arena, path), *slash;

	for (int level = 0; level < 2 && (slash = strrchr(folder, '/')); level++)
		*slash = '\0';
	return basename(folder);
}

static bool add_run(struct race *race, const char *path, size_t most, struct error *error)
{
	const char *name = method_of(race->arena, path);
	struct entrant *entrant = find_entrant(race, name);
	struct table *curve = table_read(path, error);

	if (!curve)
		return false;
	if (!entrant) {
		entrant = &race->entrants[race->entrant_count++];
		*entrant = (struct entrant){ .name = name, .curves = ARENA_NEW(race->arena, struct table *, most) };
	}
	entrant->curves[entrant->runs++] = curve;
	return true;
}

static bool find_scores(struct race *race, const struct header *header, struct error *error)
{
	race->scores = ARENA_NEW(race->arena, struct score, header->count);
	for (size_t i = 0; i < header->count; i++) {
		const char *column = arena_text(race->arena, header->names[i]), *ending = strrchr(column, '_');

		for (const struct metric *metric = METRICS; ending && metric < METRICS + COUNT_OF(METRICS); metric++)
			if (strcmp(ending, metric->ending) == 0)
				race->scores[race->score_count++] = (struct score){
					column, arena_format(race->arena, "%.*s", (int)(ending - column), column),
					metric
				};
	}
	return race->score_count ||
	       FAIL(error, "%s: no round was scored, so there is nothing to compare", header->source);
}

/* A round that spent nothing more replaces the one before it. */
static struct course read_course(struct arena *arena, const struct table *curve, const struct score *score,
				 enum axis axis)
{
	const size_t rows = table_rows(curve), spent_column = header_find(table_header(curve), AXIS_NAMES[axis]),
		     score_column = header_find(table_header(curve), score->column);
	struct course course = { 0, arena_doubles(arena, rows), arena_doubles(arena, rows) };
	double spent, value;

	for (size_t i = 0; i < rows && spent_column != NOT_FOUND && score_column != NOT_FOUND; i++) {
		const struct row row = table_row(curve, i);

		if (!cell_number(row.cells[spent_column], &spent) || !cell_number(row.cells[score_column], &value))
			continue;
		while (course.count && course.spent[course.count - 1] >= spent)
			course.count--;
		course.spent[course.count] = spent;
		course.score[course.count++] = score->metric->average == AVERAGE_RATE ? 1 - value : value;
	}
	return course;
}

static void bundle_runs(const struct race *race, struct entrant *entrant)
{
	struct course *courses = ARENA_NEW(race->arena, struct course, entrant->runs);

	entrant->bundles = arena_take(race->arena, race->score_count, sizeof(*entrant->bundles));
	for (size_t score = 0; score < race->score_count; score++)
		for (enum axis axis = 0; axis < AXIS_COUNT; axis++) {
			for (size_t run = 0; run < entrant->runs; run++)
				courses[run] =
					read_course(race->arena, entrant->curves[run], &race->scores[score], axis);
			entrant->bundles[score][axis] =
				bundle_create(race->arena, courses, entrant->runs, race->scores[score].metric->average);
		}
}

struct race *race_read(struct arena *arena, const char *const *paths, size_t count, const char *const *baselines,
		       size_t baseline_count, struct error *error)
{
	struct race *race = ARENA_NEW(arena, struct race, 1);
	bool ok = count || FAIL(error, "name the curve.csv of each run");

	*race = (struct race){ .arena = arena,
			       .entrants = ARENA_NEW(arena, struct entrant, count),
			       .baselines = baselines,
			       .baseline_count = baseline_count };
	for (size_t i = 0; ok && i < count; i++)
		ok = add_run(race, paths[i], count, error);
	ok = ok && find_scores(race, table_header(race->entrants[0].curves[0]), error);
	for (struct entrant *entrant = race->entrants; entrant < race->entrants + race->entrant_count; entrant++) {
		if (ok)
			bundle_runs(race, entrant);
		for (size_t run = 0; run < entrant->runs; run++)
			table_free(entrant->curves[run]);
	}
	return ok ? race : NULL;
}

static void write_interval(struct writer *writer, struct interval interval)
{
	writer_number(writer, interval.value);
	writer_number(writer, interval.low);
	writer_number(writer, interval.high);
}

static void write_curve(const struct race *race, const struct entrant *entrant, size_t score, enum axis axis,
			struct writer *writer)
{
	const struct bundle *bundle = &entrant->bundles[score][axis];

	for (size_t place = 0; place < bundle->count; place++) {
		writer_text(writer, entrant->name);
		writer_text(writer, race->scores[score].output);
		writer_text(writer, race->scores[score].metric->name);
		for (enum axis column = 0; column < AXIS_COUNT; column++)
			writer_number(writer, column == axis ? bundle->spent[place] : NAN);
		write_interval(writer, bundle_mean(bundle, place));
		writer_number(writer, (double)bundle->runs);
		writer_end_row(writer);
	}
}

void race_write_curves(const struct race *race, struct writer *writer)
{
	static const char *const names[] = { "method", "output", "metric", "trials", "cost",
					     "value",  "low",	 "high",   "seeds" };

	writer_row(writer, names, COUNT_OF(names));
	for (size_t score = 0; score < race->score_count; score++)
		for (enum axis axis = 0; axis < AXIS_COUNT; axis++)
			for (size_t i = 0; i < race->entrant_count; i++)
				write_curve(race, &race->entrants[i], score, axis, writer);
}

static const char *ratio_words(struct arena *arena, struct interval ratio)
{
	if (isnan(ratio.low))
		return arena_format(arena, "%.2f", ratio.value);
	return arena_format(arena, "%.2f (%.2f to %.2f)", ratio.value, ratio.low, ratio.high);
}

static void write_saving(const struct race *race, const struct entrant *const pair[2], size_t index, enum axis axis,
			 struct writer *writer, struct buffer *words)
{
	const struct bundle *ours = &pair[0]->bundles[index][axis], *theirs = &pair[1]->bundles[index][axis];
	const struct score *score = &race->scores[index];

	if (!ours->count || !theirs->count || score->metric->average == AVERAGE_PLAIN)
		return;

	const struct saving saving = bundle_saving(ours, theirs, race->arena);
	const char *const labels[] = { pair[0]->name, pair[1]->name, score->output, score->metric->name,
				       AXIS_NAMES[axis] };

	for (size_t i = 0; i < COUNT_OF(labels); i++)
		writer_text(writer, labels[i]);
	writer_number(writer, saving.error);
	writer_number(writer, saving.needed);
	writer_number(writer, saving.baseline_needs);
	write_interval(writer, saving.ratio);
	write_interval(writer, saving.error_ratio);
	writer_end_row(writer);
	buffer_format(words, "%s needs %s times the %s of %s for %s %s %.3g\n", pair[1]->name,
		      ratio_words(race->arena, saving.ratio), AXIS_NAMES[axis], pair[0]->name, score->output,
		      score->metric->name, saving.error);
}

void race_write_savings(const struct race *race, struct writer *writer, struct buffer *words)
{
	static const char *const names[] = {
		"method",      "against",     "output",		 "metric",	    "by",
		"error",       "needed",      "against_needed",	 "saving",	    "saving_low",
		"saving_high", "error_ratio", "error_ratio_low", "error_ratio_high"
	};

	writer_row(writer, names, COUNT_OF(names));
	for (size_t i = 0; i < race->entrant_count; i++)
		for (size_t j = 0; j < race->baseline_count; j++) {
			const struct entrant *const pair[] = { &race->entrants[i],
							       find_entrant(race, race->baselines[j]) };

			if (pair[0] == pair[1])
				break; /* a baseline is set only against those named before it */
			for (size_t score = 0; pair[1] && score < race->score_count; score++)
				for (enum axis axis = 0; axis < AXIS_COUNT; axis++)
					write_saving(race, pair, score, axis, writer, words);
		}
}
