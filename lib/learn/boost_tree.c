#include "learn/boost_tree.h"

#include "math/simd.h"

#include <string.h>

enum {
	LANES = 8 /* features whose histograms are scanned at once, as one vector */
};

/* At each node, chance lowers the gain of a feature by up to this share, so that sums of trees differ. */
#define JITTER 0.5F

struct boost_grower {
	struct bins bins;
	size_t features, stride; /* the stride is the features, rounded up to whole vectors */
	struct boost_settings settings;
	struct random *random;
	struct pull *histograms; /* one for each depth, of bins by stride */
	bool *above;
	uint32_t *spare;

	const struct pull *pulls;
	float *scores;
	struct tree_draft *draft;
};

struct split {
	size_t feature, bin;
	float gain;
	struct pull below;
};

struct boost_grower *boost_grower_create(struct arena *arena, const struct bins *bins, size_t rows, size_t features,
					 struct boost_settings settings, struct random *random)
{
	const size_t stride = (features + LANES - 1) / LANES * LANES;
	const struct boost_grower grower = {
		.bins = *bins,
		.features = features,
		.stride = stride,
		.settings = settings,
		.random = random,
		.histograms = ARENA_NEW(arena, struct pull, settings.depth * bins->count * stride),
		.above = ARENA_NEW(arena, bool, rows),
		.spare = ARENA_NEW(arena, uint32_t, rows),
	};

	return arena_copy(arena, &grower, 1, sizeof(grower));
}

static void fill_histogram(const struct boost_grower *grower, struct node_rows node, struct pull *restrict histogram)
{
	const size_t features = grower->features, stride = grower->stride;

	memset(histogram, 0, grower->bins.count * stride * sizeof(*histogram));
	for (size_t i = 0; i < node.shaping; i++) {
		const uint8_t *codes = grower->bins.codes + node.rows[i] * features;
		const struct pull pull = grower->pulls[node.rows[i]];

#pragma GCC unroll 4
		for (size_t feature = 0; feature < features; feature++) {
			struct pull *cell = &histogram[codes[feature] * stride + feature];

			*cell = (struct pull){ cell->slope + pull.slope, cell->curvature + pull.curvature };
		}
	}
}

VECTORISED static void subtract_histogram(struct pull *restrict whole, const struct pull *restrict part, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		whole[i].slope -= part[i].slope;
		whole[i].curvature -= part[i].curvature;
	}
}

/* Finds the best edge of each of LANES features, and improves on *best if it can. */
VECTORISED static void scan_features(const struct boost_grower *grower, const struct pull *histogram, struct pull total,
				     size_t first, struct split *best)
{
	const struct boost_settings settings = grower->settings;
	const float unsplit = total.slope * total.slope / (total.curvature + settings.ridge);
	float slope[LANES] = { 0 }, curvature[LANES] = { 0 }, best_fall[LANES] = { 0 };
	int best_bin[LANES] = { 0 };
	uint64_t bits = random_bits(grower->random);

	for (int bin = 0; bin + 1 < (int)grower->bins.count; bin++) {
		const struct pull *cells = histogram + (size_t)bin * grower->stride + first;

#pragma omp simd
		for (size_t lane = 0; lane < LANES; lane++) {
			const float low = curvature[lane] += cells[lane].curvature, high = total.curvature - low;
			const float low_slope = slope[lane] += cells[lane].slope, high_slope = total.slope - low_slope;
			const float fall = low_slope * low_slope / (low + settings.ridge) +
					   high_slope * high_slope / (high + settings.ridge);
			const float allowed = (low < high ? low : high) >= settings.least_curvature ? fall : 0;

			best_bin[lane] += (bin - best_bin[lane]) & -(allowed > best_fall[lane]);
			best_fall[lane] = allowed > best_fall[lane] ? allowed : best_fall[lane];
		}
	}
	for (size_t lane = 0; lane < LANES; lane++, bits >>= 8) {
		const float gain = (best_fall[lane] - unsplit) * (1 - JITTER * (float)(bits & 255) / 256);

		if (gain > best->gain)
			*best = (struct split){ .feature = first + lane, .bin = (size_t)best_bin[lane], .gain = gain };
	}
}

static bool choose_split(const struct boost_grower *grower, const struct pull *histogram, struct pull total,
			 struct split *split)
{
	*split = (struct split){ 0 };
	if (total.curvature < 2 * grower->settings.least_curvature)
		return false;
	for (size_t first = 0; first < grower->stride; first += LANES)
		scan_features(grower, histogram, total, first, split);
	if (split->gain <= 0)
		return false;
	for (size_t bin = 0; bin <= split->bin; bin++) {
		split->below.slope += histogram[bin * grower->stride + split->feature].slope;
		split->below.curvature += histogram[bin * grower->stride + split->feature].curvature;
	}
	/* Rounding can make a split past the last edge seem to have rows on both sides. */
	return isfinite(grower->bins.edges[split->feature * grower->bins.count + split->bin]);
}

static void add_leaf(const struct boost_grower *grower, struct node_rows node, struct pull total)
{
	const float value = -grower->settings.rate * total.slope / (fmaxf(total.curvature, 0) + grower->settings.ridge);

	tree_add_leaf(grower->draft, value);
	for (size_t i = 0; i < node.count; i++)
		grower->scores[node.rows[i]] += value;
}

static void divide(const struct boost_grower *grower, struct node_rows node, struct split split,
		   struct node_rows branches[2])
{
	const uint8_t *codes = grower->bins.codes + split.feature;
	const size_t features = grower->features;
	bool *above = grower->above;

	for (size_t i = 0; i < node.count; i++)
		above[i] = codes[node.rows[i] * features] > split.bin;
	node_rows_divide(node, above, grower->spare, branches);
}

/* Uses up the node's histogram, and those of the depths below it. */
static void grow(const struct boost_grower *grower, struct node_rows node, struct pull total, struct pull *histogram,
		 size_t depth)
{
	const size_t cells = grower->bins.count * grower->stride;
	struct pull *histograms[2] = { histogram, histogram };
	struct node_rows branches[2];
	struct split split;

	if (depth == grower->settings.depth || !choose_split(grower, histogram, total, &split)) {
		add_leaf(grower, node, total);
		return;
	}
	tree_add_split(grower->draft, split.feature,
		       grower->bins.edges[split.feature * grower->bins.count + split.bin]);
	divide(grower, node, split, branches);
	if (depth + 1 < grower->settings.depth) {
		/* Only the smaller branch is counted: the other is what remains. */
		const size_t smaller = branches[1].shaping < branches[0].shaping;

		histograms[smaller] = grower->histograms + (depth + 1) * cells;
		fill_histogram(grower, branches[smaller], histograms[smaller]);
		subtract_histogram(histogram, histograms[smaller], cells);
	}
	grow(grower, branches[0], split.below, histograms[0], depth + 1);
	grow(grower, branches[1],
	     (struct pull){ total.slope - split.below.slope, total.curvature - split.below.curvature }, histograms[1],
	     depth + 1);
}

void boost_grow_tree(struct boost_grower *grower, struct node_rows root, const struct pull *pulls, float *scores,
		     struct tree_draft *draft)
{
	double slope = 0, curvature = 0;

	grower->pulls = pulls;
	grower->scores = scores;
	grower->draft = draft;
	for (size_t i = 0; i < root.shaping; i++) {
		slope += pulls[root.rows[i]].slope;
		curvature += pulls[root.rows[i]].curvature;
	}
	fill_histogram(grower, root, grower->histograms);
	grow(grower, root, (struct pull){ (float)slope, (float)curvature }, grower->histograms, 0);
}
