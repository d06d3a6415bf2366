#include "score/regions.h"

#include <math.h>

enum {
	SEARCHED_ROWS = 20000,
	SHUFFLES = 199, /* of which one may do as well: a test at the 1% level */
	STARTS = 3,	/* the inputs from which a box is grown; one alone may be the best by chance */
	STEPS = 10,
	FEWEST_ROWS = 5
};

/* The log-likelihood that a bound must gain, beside that for the choice of input, so that chance adds few. */
static const double BOUND_PRICE = 2.5;

struct count {
	size_t rows, misses;
};

struct search {
	size_t inputs;
	struct axis *axes; /* of the searched rows only */
	bool *misses;
	struct count all;
	double *x_log_x; /* for 0 to the number of rows */
	double bound_price;
	uint32_t *inside; /* scratch: a list of rows */
};

struct candidate {
	struct region region;
	double score;
};

struct choice {
	uint64_t bins;
	double score; /* less the price of this side alone */
};

size_t scan_misses(const struct scan *scan)
{
	size_t misses = 0;

	for (size_t i = 0; i < scan->count; i++)
		misses += scan->misses[scan->rows[i]];
	return misses;
}

bool region_holds(const struct region *region, const struct axis *axes, size_t row)
{
	for (size_t i = 0; i < region->count; i++)
		if (!(region->sides[i].bins >> axes[region->sides[i].input].bins[row] & 1))
			return false;
	return true;
}

static double log_likelihood(const struct search *search, struct count count)
{
	return search->x_log_x[count.misses] + search->x_log_x[count.rows - count.misses] - search->x_log_x[count.rows];
}

/* How much likelier the misses are with one rate inside and a lower one outside. */
static double evidence(const struct search *search, struct count inside)
{
	const struct count all = search->all, outside = { all.rows - inside.rows, all.misses - inside.misses };

	if (inside.rows < FEWEST_ROWS || inside.misses * all.rows <= all.misses * inside.rows)
		return 0;
	return log_likelihood(search, inside) + log_likelihood(search, outside) - log_likelihood(search, all);
}

static uint64_t bins_up_to(size_t last)
{
	return UINT64_MAX >> (BIN_LIMIT - 1 - last);
}

static double price(const struct search *search, const struct axis *axis, uint64_t bins)
{
	/* Each further level is a further choice. */
	if (!axis->is_ordered)
		return search->bound_price + (__builtin_popcountll(bins) - 1) / 2.0;
	return search->bound_price * (double)(!(bins & 1) + !(bins >> (axis->count - 1)));
}

static void consider(const struct search *search, const struct axis *axis, uint64_t bins, struct count inside,
		     struct choice *best)
{
	const double gain = evidence(search, inside);

	if (gain > best->score && gain - price(search, axis, bins) > best->score)
		*best = (struct choice){ bins, gain - price(search, axis, bins) };
}

static void try_ranges(const struct search *search, const struct axis *axis, const struct count *counts,
		       struct choice *best)
{
	for (size_t first = 0; first < axis->count; first++) {
		struct count inside = { 0 };

		for (size_t last = first; last < axis->count; last++) {
			inside.rows += counts[last].rows;
			inside.misses += counts[last].misses;
			consider(search, axis, bins_up_to(last) >> first << first, inside, best);
		}
	}
}

/* The best set of levels is some number of the worst. The bin that rare levels share cannot be named. */
static void try_levels(const struct search *search, const struct axis *axis, const struct count *counts,
		       struct choice *best)
{
	struct count inside = { 0 };

	for (uint64_t bins = 0;;) {
		size_t worst = NOT_FOUND;

		for (size_t i = 0; i < size_min(axis->count, BIN_LIMIT - 1); i++)
			if (!(bins >> i & 1) && counts[i].misses &&
			    (worst == NOT_FOUND ||
			     counts[i].misses * counts[worst].rows > counts[worst].misses * counts[i].rows))
				worst = i;
		if (worst == NOT_FOUND)
			return;
		bins |= UINT64_C(1) << worst;
		inside.rows += counts[worst].rows;
		inside.misses += counts[worst].misses;
		consider(search, axis, bins, inside, best);
	}
}

static size_t list_inside(const struct search *search, const struct region *region)
{
	size_t count = 0;

	for (uint32_t row = 0; row < search->all.rows; row++) {
		search->inside[count] = row;
		count += region_holds(region, search->axes, row);
	}
	return count;
}

/* The region, whose rows are listed, with the best side on an input where it has none, or as it is. */
static struct candidate extend(const struct search *search, const struct region *region, size_t listed, size_t input)
{
	const struct axis *axis = &search->axes[input];
	struct count counts[BIN_LIMIT] = { 0 }, inside = { listed, 0 };
	struct candidate result = { *region, 0 };

	for (size_t i = 0; i < listed; i++) {
		const size_t row = search->inside[i];

		counts[axis->bins[row]].rows++;
		counts[axis->bins[row]].misses += search->misses[row];
		inside.misses += search->misses[row];
	}

	/* A first side is taken at any price, as the next may repay it. */
	struct choice best = { 0, region->count ? evidence(search, inside) : -INFINITY };

	(axis->is_ordered ? try_ranges : try_levels)(search, axis, counts, &best);
	result.score = best.score;
	for (size_t i = 0; i < region->count; i++)
		result.score -= price(search, &search->axes[region->sides[i].input], region->sides[i].bins);
	if (best.bins && best.bins != bins_up_to(axis->count - 1))
		result.region.sides[result.region.count++] = (struct region_side){ input, best.bins };
	return result;
}

static bool has_side(const struct region *region, size_t input)
{
	for (size_t i = 0; i < region->count; i++)
		if (region->sides[i].input == input)
			return true;
	return false;
}

/* The best of moving or dropping one side, or adding one. */
static struct candidate improve(const struct search *search, const struct candidate *from)
{
	const struct region *region = &from->region;
	const size_t listed = list_inside(search, region);
	struct candidate best = *from;

	for (size_t input = 0; region->count < REGION_SIDES && input < search->inputs; input++) {
		const struct candidate next = has_side(region, input) ? best : extend(search, region, listed, input);

		best = next.score > best.score ? next : best;
	}
	for (size_t i = 0; region->count > 1 && i < region->count; i++) {
		struct region rest = *region;

		rest.sides[i] = rest.sides[--rest.count];

		const struct candidate next = extend(search, &rest, list_inside(search, &rest), region->sides[i].input);

		best = next.score > best.score ? next : best;
	}
	return best;
}

static void choose_starts(const struct search *search, struct candidate starts[STARTS])
{
	const struct region everywhere = { 0 };
	const size_t listed = list_inside(search, &everywhere);

	for (size_t i = 0; i < STARTS; i++)
		starts[i] = (struct candidate){ .score = -INFINITY };
	for (size_t input = 0; input < search->inputs; input++) {
		struct candidate next = extend(search, &everywhere, listed, input);

		for (size_t i = 0; i < STARTS; i++) {
			const struct candidate held = starts[i];

			if (next.score > held.score) {
				starts[i] = next;
				next = held;
			}
		}
	}
}

static struct candidate best_region(const struct search *search)
{
	struct candidate starts[STARTS], best = { .score = 0 };

	choose_starts(search, starts);
	for (size_t i = 0; i < STARTS && isfinite(starts[i].score); i++) {
		struct candidate reached = starts[i];

		for (size_t step = 0; step < STEPS; step++) {
			const struct candidate next = improve(search, &reached);

			if (next.score <= reached.score)
				break;
			reached = next;
		}
		best = reached.score > best.score ? reached : best;
	}
	return best;
}

static struct search search_create(struct arena *arena, const struct scan *scan)
{
	const size_t rows = size_min(scan->count, SEARCHED_ROWS);
	struct search search = {
		.inputs = scan->inputs,
		.axes = arena_copy(arena, scan->axes, scan->inputs, sizeof(struct axis)),
		.misses = ARENA_NEW(arena, bool, rows),
		.all.rows = rows,
		.x_log_x = ARENA_NEW(arena, double, rows + 1),
		.bound_price = BOUND_PRICE + log((double)scan->inputs) / 2,
		.inside = ARENA_NEW(arena, uint32_t, rows),
	};

	for (size_t input = 0; input < scan->inputs; input++) {
		search.axes[input].bins = ARENA_NEW(arena, uint8_t, rows);
		for (size_t i = 0; i < rows; i++)
			search.axes[input].bins[i] = scan->axes[input].bins[scan->rows[i]];
	}
	for (size_t i = 0; i < rows; i++) {
		search.misses[i] = scan->misses[scan->rows[i]];
		search.all.misses += search.misses[i];
		search.x_log_x[i + 1] = (double)(i + 1) * log((double)(i + 1));
	}
	return search;
}

static void shuffle_misses(const struct search *search, struct random *random)
{
	size_t left = search->all.misses;

	for (size_t i = 0; i < search->all.rows; i++) {
		search->misses[i] = random_below(random, search->all.rows - i) < left;
		left -= search->misses[i];
	}
}

bool region_find(const struct scan *scan, struct random *random, struct region *region, struct arena *scratch)
{
	const struct arena_mark mark = arena_mark(scratch);
	const struct search search = search_create(scratch, scan);
	const struct candidate found = best_region(&search);
	size_t matched = 0;

	for (size_t i = 0; found.region.count && i < SHUFFLES && matched <= 1; i++) {
		shuffle_misses(&search, random);
		matched += best_region(&search).score >= found.score;
	}
	arena_rewind(scratch, mark);
	*region = found.region;
	return found.region.count && matched <= 1;
}
