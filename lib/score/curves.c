#include "score/curves.h"

#include "base/random.h"
#include "base/sort.h"
#include "math/normal.h"

#include <float.h>
#include <math.h>

enum {
	MOST_PLACES = 64,
	DRAWS = 2000,
	TAIL_DRAWS = DRAWS / 40, /* 2.5% */
	SEED = 1		 /* the same runs always give the same intervals */
};

/* Errors fall by a power of the trials, so between two rounds a curve is taken to be straight on log scales. */
static double interpolate(double x, double x0, double x1, double y0, double y1)
{
	if (x0 > 0 && x1 > 0 && x > 0 && y0 > 0 && y1 > 0)
		return y0 * pow(y1 / y0, log(x / x0) / log(x1 / x0));
	return y0 + (y1 - y0) * (x - x0) / (x1 - x0);
}

static double score_at(const struct course *course, double spent)
{
	size_t after = 0;

	while (after + 1 < course->count && course->spent[after] < spent)
		after++;
	if (!after || course->spent[after] <= spent)
		return course->score[after];
	return interpolate(spent, course->spent[after - 1], course->spent[after], course->score[after - 1],
			   course->score[after]);
}

/* Where any run ended a round; evenly thinned if the runs all differ, as by cost they do. */
static void choose_places(struct arena *arena, const struct course *runs, struct bundle *bundle)
{
	double low = -INFINITY, high = INFINITY;
	size_t total = 0, found = 0, distinct = 0;

	for (size_t run = 0; run < bundle->runs; run++) {
		if (!runs[run].count)
			return;
		low = fmax(low, runs[run].spent[0]);
		high = fmin(high, runs[run].spent[runs[run].count - 1]);
		total += runs[run].count;
	}

	double *places = bundle->spent = arena_doubles(arena, total);

	for (size_t run = 0; run < bundle->runs; run++)
		for (size_t i = 0; i < runs[run].count; i++)
			if (runs[run].spent[i] >= low && runs[run].spent[i] <= high)
				places[found++] = runs[run].spent[i];
	sort_numbers(places, found);
	for (size_t i = 0; i < found; i++)
		if (!distinct || places[i] > places[distinct - 1])
			places[distinct++] = places[i];
	bundle->count = size_min(distinct, size_max(MOST_PLACES, runs[0].count));
	for (size_t i = 1; i < bundle->count; i++)
		places[i] = places[i * (distinct - 1) / (bundle->count - 1)];
}

struct bundle bundle_create(struct arena *arena, const struct course *runs, size_t count, enum average average)
{
	struct bundle bundle = { .runs = count, .average = average };

	choose_places(arena, runs, &bundle);
	bundle.scores = arena_doubles(arena, bundle.count * count);
	for (size_t place = 0; place < bundle.count; place++)
		for (size_t run = 0; run < count; run++)
			bundle.scores[place * count + run] = score_at(&runs[run], bundle.spent[place]);
	return bundle;
}

/* Student's t for a 95% interval: exact for one and two degrees of freedom, then Fisher's series, to within 0.2%. */
static double student_95(size_t freedom)
{
	static const double first[] = { NAN, 12.706, 4.303 };
	static const double series[] = { NORMAL_95, 2.3723, 2.8225, 2.5558, 1.5895 }; /* by powers of 1 / freedom */
	double sum = 0;

	if (freedom < COUNT_OF(first))
		return first[freedom];
	for (size_t i = COUNT_OF(series); i--;)
		sum = sum / (double)freedom + series[i];
	return sum;
}

static double to_scale(const struct bundle *bundle, double score)
{
	return bundle->average == AVERAGE_GEOMETRIC ? log(fmax(score, DBL_MIN)) : score;
}

static double from_scale(const struct bundle *bundle, double value)
{
	if (bundle->average == AVERAGE_GEOMETRIC)
		return exp(value);
	return bundle->average == AVERAGE_RATE ? clamp(value, 0, 1) : value;
}

struct interval bundle_mean(const struct bundle *bundle, size_t place)
{
	const double *scores = bundle->scores + place * bundle->runs, runs = (double)bundle->runs;
	double mean = 0, squares = 0;

	for (size_t run = 0; run < bundle->runs; run++)
		mean += to_scale(bundle, scores[run]) / runs;
	for (size_t run = 0; run < bundle->runs; run++)
		squares += pow(to_scale(bundle, scores[run]) - mean, 2);

	const double margin = student_95(bundle->runs - 1) * sqrt(squares / (runs - 1) / runs);

	return (struct interval){ from_scale(bundle, mean), from_scale(bundle, mean - margin),
				  from_scale(bundle, mean + margin) };
}

/* Of all the runs, or with a stream, of as many drawn with replacement. */
static struct course mean_course(const struct bundle *bundle, struct random *random, struct arena *arena)
{
	const struct course mean = { bundle->count, bundle->spent, ARENA_NEW(arena, double, bundle->count) };

	for (size_t i = 0; i < bundle->runs; i++) {
		const size_t run = random ? random_below(random, bundle->runs) : i;

		for (size_t place = 0; place < bundle->count; place++)
			mean.score[place] += to_scale(bundle, bundle->scores[place * bundle->runs + run]);
	}
	for (size_t place = 0; place < bundle->count; place++)
		mean.score[place] = from_scale(bundle, mean.score[place] / (double)bundle->runs);
	return mean;
}

static double spent_to_reach(const struct course *course, double error)
{
	size_t after = 0;

	while (course->score[after] > error)
		after++;
	if (!after)
		return course->spent[0];
	return interpolate(error, course->score[after - 1], course->score[after], course->spent[after - 1],
			   course->spent[after]);
}

static double ratio_of(double top, double bottom)
{
	return top == bottom ? 1 : top / bottom;
}

static struct saving saving_between(const struct course *method, const struct course *baseline)
{
	const double common = fmin(method->spent[method->count - 1], baseline->spent[baseline->count - 1]);
	struct saving saving = { .error =
					 fmax(method->score[method->count - 1], baseline->score[baseline->count - 1]) };

	saving.needed = spent_to_reach(method, saving.error);
	saving.baseline_needs = spent_to_reach(baseline, saving.error);
	saving.ratio.value = ratio_of(saving.baseline_needs, saving.needed);
	saving.error_ratio.value = ratio_of(score_at(baseline, common), score_at(method, common));
	return saving;
}

static struct saving draw_saving(const struct bundle *method, const struct bundle *baseline, struct random *random,
				 struct arena *scratch)
{
	const struct arena_mark mark = arena_mark(scratch);
	struct random twin = random ? *random : (struct random){ 0 };
	const struct course ours = mean_course(method, random, scratch);
	const struct course theirs =
		mean_course(baseline, random && method->runs == baseline->runs ? &twin : random, scratch);
	const struct saving saving = saving_between(&ours, &theirs);

	arena_rewind(scratch, mark);
	return saving;
}

/* A bootstrap of few runs is too narrow, so its tails are stretched as Student's t is from the normal. */
static void set_bounds(struct interval *ratio, double *draws, size_t runs)
{
	const double stretch = student_95(runs - 1) / NORMAL_95 * sqrt((double)runs / (double)(runs - 1));

	ratio->low = ratio->high = NAN;
	if (runs < 2)
		return;
	sort_numbers(draws, DRAWS);
	ratio->low = ratio->value * pow(fmin(draws[TAIL_DRAWS] / ratio->value, 1), stretch);
	ratio->high = ratio->value * pow(fmax(draws[DRAWS - 1 - TAIL_DRAWS] / ratio->value, 1), stretch);
}

struct saving bundle_saving(const struct bundle *method, const struct bundle *baseline, struct arena *scratch)
{
	const struct arena_mark mark = arena_mark(scratch);
	double *ratios = arena_doubles(scratch, DRAWS), *error_ratios = arena_doubles(scratch, DRAWS);
	struct saving saving = draw_saving(method, baseline, NULL, scratch);
	struct random random = random_stream(SEED, 0);
	const size_t runs = size_min(method->runs, baseline->runs);

	for (size_t i = 0; i < DRAWS; i++) {
		const struct saving drawn = draw_saving(method, baseline, &random, scratch);

		ratios[i] = drawn.ratio.value;
		error_ratios[i] = drawn.error_ratio.value;
	}
	set_bounds(&saving.ratio, ratios, runs);
	set_bounds(&saving.error_ratio, error_ratios, runs);
	arena_rewind(scratch, mark);
	return saving;
}
