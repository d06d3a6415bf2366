/*
 * Stochastic gradient boosting (Friedman, 2002), five times over. Each sum of trees takes long steps and has its own
 * rows, bins and held-out fold, so that their mean is as smooth as one long sum of short steps and also has a spread.
 */
#include "learn/boost_tree.h"
#include "learn/ensemble.h"
#include "learn/loss.h"
#include "learn/unpack.h"

enum {
	TREES_PER_TURN = 5,   /* a sum is validated after each turn */
	PATIENCE = 4,	      /* turns */
	SHAPING_IN_256 = 180, /* of the rows shape each tree */
	AMPLE_ROWS = 50000,   /* past the first rows; a sum takes no more, unless rows would be left unused */
};

/* These did best over test functions and measured tables of 150 to 100,000 rows; half or double matters little. */
#define RATE 0.2F
#define RIDGE_ROWS 3
#define LEAF_ROWS 0.9F

struct plan {
	struct boost_settings tree;
	size_t bins, turns;
};

/* One sum of trees. Its rows are numbered from 0: those that it learns from, and then its fold. */
struct booster {
	struct arena *arena;
	struct random random;
	struct boost_grower *grower;
	size_t rows, learning;
	float *targets, *weights, *scores;
	struct pull *pulls;
	uint32_t *order;
	struct tree_draft draft;
	size_t kept_numbers;
	struct stopping stopping;
};

struct boosting {
	const struct dataset *data;
	struct plan plan;
	struct booster boosters[FOLDS];
};

/* Few rows cannot fill deep trees or fine bins, and scanning empty ones is most of the time that they take. */
static struct plan choose_plan(const struct dataset *data, double effort)
{
	const size_t rows = data->rows;
	const float usual_curvature = data->task == TASK_REAL ? 1 : 0.1F; /* of one row, part way through a fit */

	return (struct plan){ .tree = { .depth = rows < 500    ? 4
						 : rows < 4000 ? 5
							       : 6,
					.rate = RATE,
					.ridge = RIDGE_ROWS * usual_curvature,
					.least_curvature = LEAF_ROWS * usual_curvature },
			      .bins = rows < 400    ? 32
				      : rows < 1000 ? 64
				      : rows < 3000 ? 128
						    : MOST_BINS,
			      .turns = (size_t)ceil(effort * (rows < 500 ? 20 : 40)) };
}

static uint32_t *choose_rows(const struct dataset *data, size_t member, struct booster *booster)
{
	const size_t first = size_min(data->rows, HELD_OUT_ROWS), others = data->rows - first;
	const size_t taken = size_min(others, size_max(AMPLE_ROWS, others / FOLDS + 1));
	uint32_t *rows = ARENA_NEW(booster->arena, uint32_t, first + taken);

	for (size_t row = 0; row < first; row++)
		if (!ensemble_holds_out(member, row))
			rows[booster->rows++] = (uint32_t)row;
	for (size_t i = 0; i < taken; i++)
		rows[booster->rows++] = (uint32_t)(first + (member * others / FOLDS + i) % others);
	booster->learning = booster->rows;
	for (size_t row = member; row < first; row += FOLDS)
		rows[booster->rows++] = (uint32_t)row;
	return rows;
}

/* The first tree is one leaf: the best constant. */
static void start_level(struct booster *booster, enum task task)
{
	double sum = 0, weight = 1;

	for (size_t row = 0; row < booster->learning; row++) {
		sum += booster->weights[row] * booster->targets[row];
		weight += booster->weights[row];
	}

	const double level = task == TASK_REAL ? sum / weight : log((weight + sum) / (weight - sum));

	tree_add_leaf(&booster->draft, level);
	booster->kept_numbers = booster->draft.count;
	for (size_t row = 0; row < booster->rows; row++)
		booster->scores[row] = (float)level;
}

static void booster_start(const struct boosting *boosting, size_t member, struct booster *booster)
{
	const struct dataset *data = boosting->data;
	struct arena *arena = booster->arena;
	const uint32_t *rows = choose_rows(data, member, booster);
	const struct bins bins =
		bins_create(arena, data, rows, booster->rows, boosting->plan.bins, ((double)member + 1) / FOLDS);

	booster->grower =
		boost_grower_create(arena, &bins, booster->rows, data->features, boosting->plan.tree, &booster->random);
	booster->targets = ARENA_NEW(arena, float, booster->rows);
	booster->weights = ARENA_NEW(arena, float, booster->rows);
	booster->scores = ARENA_NEW(arena, float, booster->rows);
	booster->pulls = ARENA_NEW(arena, struct pull, booster->rows);
	booster->order = ARENA_NEW(arena, uint32_t, booster->rows);
	for (size_t i = 0; i < booster->rows; i++) {
		booster->targets[i] = (float)data->y[rows[i]];
		booster->weights[i] = (float)data->weight[rows[i]];
	}
	start_level(booster, data->task);
}

VECTORISED static void measure_pulls(struct booster *booster, enum task task)
{
	for (size_t row = 0; row < booster->learning; row++) {
		const float slope = loss_slope(task, booster->scores[row], booster->targets[row]);

		booster->pulls[row] = (struct pull){ booster->weights[row] * slope,
						     booster->weights[row] * loss_curvature(task, slope) };
	}
}

/* A random part of the learning rows shapes the next tree. */
static struct node_rows draw_root(struct booster *booster)
{
	size_t shaping = 0, end = booster->rows;
	uint64_t bits = 0;

	for (size_t row = 0; row < booster->rows; row++) {
		bits = row % 8 ? bits >> 8 : random_bits(&booster->random);

		const bool shapes = ((bits & 255) < SHAPING_IN_256) & (row < booster->learning);

		booster->order[shaping] = booster->order[end - 1] = (uint32_t)row;
		shaping += shapes;
		end -= !shapes;
	}
	return (struct node_rows){ booster->order, booster->rows, shaping };
}

static bool boost_turn(void *context, size_t member)
{
	struct boosting *boosting = context;
	struct booster *booster = &boosting->boosters[member];
	const enum task task = boosting->data->task;
	double loss = 0;

	if (!booster->grower)
		booster_start(boosting, member, booster);
	for (size_t tree = 0; tree < TREES_PER_TURN; tree++) {
		measure_pulls(booster, task);
		boost_grow_tree(booster->grower, draw_root(booster), booster->pulls, booster->scores, &booster->draft);
	}
	for (size_t row = booster->learning; row < booster->rows; row++)
		loss += booster->weights[row] * loss_value(task, booster->scores[row], booster->targets[row]);
	if (stopping_keeps(&booster->stopping, loss, booster->rows - booster->learning))
		booster->kept_numbers = booster->draft.count;
	return booster->stopping.turns_since_kept < PATIENCE;
}

struct sums {
	size_t features;
	struct trees trees[FOLDS];
};

static void run_sums(const void *members, struct points points, float *outputs, struct arena *scratch)
{
	const struct sums *sums = members;
	const struct tree_points block = tree_points_create(scratch, points, sums->features);

	for (size_t member = 0; member < FOLDS; member++) {
		trees_add_up(sums->trees[member], block);
		for (size_t i = 0; i < points.count; i++) {
			*outputs++ = (float)block.sums[i];
			block.sums[i] = 0;
		}
	}
}

static const void *boost_open(struct arena *arena, struct numbers parameters, size_t features)
{
	struct ensemble *ensemble = ARENA_NEW(arena, struct ensemble, 1);
	struct sums *sums = ARENA_NEW(arena, struct sums, 1);

	*ensemble = (struct ensemble){ .features = features, .members = sums, .run = run_sums };
	sums->features = features;
	if (!unpack_task(&parameters, &ensemble->task))
		return NULL;
	for (size_t member = 0; member < FOLDS; member++)
		if (!trees_unpack(arena, &parameters, features, &sums->trees[member]))
			return NULL;
	return parameters.count ? NULL : ensemble;
}

static void boost_fit(struct arena *arena, const struct fit_request *request, struct fit *fit)
{
	const struct dataset *data = request->data;
	struct arena *scratch = arena_create();
	struct boosting boosting = { .data = data, .plan = choose_plan(data, ensemble_effort(request)) };
	struct tree_draft drafts[FOLDS];

	for (size_t member = 0; member < FOLDS; member++)
		boosting.boosters[member] = (struct booster){ .arena = arena_child(scratch),
							      .random = random_stream(request->seed, member),
							      .stopping = { .best = INFINITY } };
	ensemble_take_turns(request, boosting.plan.turns, boost_turn, &boosting);
	for (size_t member = 0; member < FOLDS; member++) {
		drafts[member] = boosting.boosters[member].draft;
		drafts[member].count = boosting.boosters[member].kept_numbers;
	}
	fit->parameters = trees_pack(arena, data->task, drafts, FOLDS);
	ensemble_finish(boost_open(scratch, fit->parameters, data->features), data, fit, scratch);
	arena_free(scratch);
}

const struct learner boost_learner = {
	.name = "boost",
	.summary = "gradient-boosted trees, for large tables and outputs that jump",
	.fit = boost_fit,
	.open = boost_open,
	.predict = ensemble_predict,
};
