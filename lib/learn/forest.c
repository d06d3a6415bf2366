/*
 * A forest of randomised trees. A tree first grows without a fifth of its rows, which gives their held-out
 * predictions, and then goes on from its leaves with them, so that no row is wasted. A grove is FOLDS trees that
 * between them hold out every row.
 */
#include "base/parallel.h"
#include "learn/forest_split.h"
#include "learn/loss.h"
#include "learn/unpack.h"

#include <string.h>

enum {
	GROVES = 16,
	LEAF_BUDGET =
		1000, /* a node with less than one in so many of the rows is a leaf, which bounds a model's size */
	MOST_DEPTH = 64,
	PREDICTED_AT_ONCE = 1024,
};

struct planting {
	const struct fit_request *request;
	struct forest_data data;
	size_t held_out;	/* rows that need a held-out prediction */
	size_t sample;		/* rows that a grove grows from */
	size_t least_split;	/* rows */
	float *held_out_leaves; /* GROVES by held_out */
	struct tree_draft drafts[GROVES];
};

struct grower {
	const struct planting *planting;
	struct random random;
	struct tree_draft *draft;
	float *held_out_leaves;
	bool *above;
	uint32_t *spare;
};

static void grow(struct grower *grower, struct node_rows node, size_t depth)
{
	const struct planting *planting = grower->planting;
	const struct forest_data *data = &planting->data;
	const struct node_summary summary = forest_summarise(data, node);
	struct node_rows branches[2];
	struct forest_split split;

	if (summary.varies && node.shaping >= planting->least_split && depth < MOST_DEPTH &&
	    forest_choose_split(data, node, summary, &grower->random, &split)) {
		for (size_t i = 0; i < node.count; i++)
			grower->above[i] = data->x[node.rows[i] * data->stride + split.feature] > split.threshold;
		node_rows_divide(node, grower->above, grower->spare, branches);
		tree_add_split(grower->draft, split.feature, split.threshold);
		grow(grower, branches[0], depth + 1);
		grow(grower, branches[1], depth + 1);
	} else if (node.shaping < node.count) {
		for (; node.shaping < node.count; node.shaping++)
			if (node.rows[node.shaping] < planting->held_out)
				grower->held_out_leaves[node.rows[node.shaping]] = summary.mean;
		grow(grower, node, depth);
	} else {
		tree_add_leaf(grower->draft, summary.mean);
	}
}

/* Every grove has the first rows. Where there are too many others, each takes its own stretch of them. */
static size_t sampled_row(const struct planting *planting, size_t grove, size_t place)
{
	const size_t others = planting->request->data->rows - planting->held_out;

	if (place < planting->held_out)
		return place;
	return planting->held_out + (grove * others / GROVES + place) % others;
}

static void grow_grove(void *context, size_t grove, size_t worker)
{
	struct planting *planting = context;
	const size_t count = planting->sample;
	struct arena *scratch = arena_create();
	struct tree_draft draft = { 0 };
	struct grower grower = { .planting = planting,
				 .random = random_stream(planting->request->seed, grove),
				 .draft = &draft,
				 .held_out_leaves = planting->held_out_leaves + grove * planting->held_out,
				 .above = ARENA_NEW(scratch, bool, count),
				 .spare = ARENA_NEW(scratch, uint32_t, count) };
	uint32_t *rows = ARENA_NEW(scratch, uint32_t, count);
	size_t *lots = ARENA_NEW(scratch, size_t, count);

	(void)worker;
	random_permutation(&grower.random, lots, count);
	for (size_t fold = 0; fold < FOLDS; fold++) {
		struct node_rows root = { rows, count, 0 };

		for (size_t place = 0, end = count; place < count; place++)
			rows[lots[place] % FOLDS == fold ? --end : root.shaping++] =
				(uint32_t)sampled_row(planting, grove, place);
		grow(&grower, root, 0);
	}
	planting->drafts[grove] = draft;
	progress_advance(planting->request->progress, 1.0 / GROVES);
	arena_free(scratch);
}

/* Turns the sum and the sum of squares of so many trees' leaves into a mean and a variance, in place. */
static void pool_leaves(enum task task, size_t trees, double *mean, double *variance)
{
	const double count = (double)trees, average = *mean / count;
	const double spread = fmax(*variance / count - average * average, 0);

	if (task == TASK_REAL) {
		*mean = average;
		*variance = spread;
		return;
	}
	/* A fraction of a vote for each side keeps trees that all agree from claiming certainty. */
	*variance = spread;
	*mean = probit_mean((count * (1 + clamp(average, -1, 1)) + 0.5) / (2 * count + 1), spread);
}

static void report_held_out(const struct planting *planting, struct fit *fit)
{
	for (size_t row = 0; row < planting->held_out; row++) {
		double *mean = &fit->held_out_mean[row], *variance = &fit->held_out_variance[row];

		*mean = *variance = 0;
		for (size_t grove = 0; grove < GROVES; grove++) {
			const double leaf = planting->held_out_leaves[grove * planting->held_out + row];

			*mean += leaf;
			*variance += leaf * leaf;
		}
		pool_leaves(planting->request->data->task, GROVES, mean, variance);
	}
}

static void forest_fit(struct arena *arena, const struct fit_request *request, struct fit *fit)
{
	const struct dataset *data = request->data;
	const size_t held_out = size_min(data->rows, HELD_OUT_ROWS);
	const size_t sample = size_min(data->rows, HELD_OUT_ROWS + size_max(HELD_OUT_ROWS, data->rows / GROVES));
	struct arena *scratch = arena_create();
	struct planting planting = { .request = request,
				     .data = forest_data_create(scratch, data),
				     .held_out = held_out,
				     .sample = sample,
				     .least_split = 1 + sample / LEAF_BUDGET,
				     .held_out_leaves = ARENA_NEW(scratch, float, (GROVES * held_out)) };

	parallel_for(GROVES, request->threads, grow_grove, &planting);
	report_held_out(&planting, fit);
	fit->parameters = trees_pack(arena, data->task, planting.drafts, GROVES);
	fit->noise = NAN;
	arena_free(scratch);
}

struct forest {
	enum task task;
	size_t features, tree_count;
	struct trees groves[GROVES];
};

static const void *forest_open(struct arena *arena, struct numbers parameters, size_t features)
{
	struct forest *forest = ARENA_NEW(arena, struct forest, 1);

	forest->features = features;
	if (!unpack_task(&parameters, &forest->task))
		return NULL;
	for (size_t grove = 0; grove < GROVES; grove++) {
		if (!trees_unpack(arena, &parameters, features, &forest->groves[grove]))
			return NULL;
		forest->tree_count += forest->groves[grove].count;
	}
	return parameters.count ? NULL : forest;
}

static void forest_predict(const void *state, struct points points, double *mean, double *variance,
			   struct arena *scratch)
{
	const struct forest *forest = state;
	const struct arena_mark mark = arena_mark(scratch);

	for (size_t first = 0; first < points.count; first += PREDICTED_AT_ONCE) {
		const size_t count = size_min(PREDICTED_AT_ONCE, points.count - first);
		const struct tree_points block = tree_points_create(
			scratch, (struct points){ points.x + first * forest->features, count }, forest->features);

		for (size_t grove = 0; grove < GROVES; grove++)
			trees_add_up(forest->groves[grove], block);
		for (size_t i = 0; i < count; i++)
			pool_leaves(forest->task, forest->tree_count, &block.sums[i], &block.squares[i]);
		memcpy(mean + first, block.sums, count * sizeof(*mean));
		if (variance)
			memcpy(variance + first, block.squares, count * sizeof(*variance));
		arena_rewind(scratch, mark);
	}
}

const struct learner forest_learner = {
	.name = "forest",
	.summary = "randomised decision trees, for outputs that jump",
	.fit = forest_fit,
	.open = forest_open,
	.predict = forest_predict,
};
