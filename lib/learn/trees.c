#include "learn/trees.h"

#include "base/memory.h"
#include "learn/unpack.h"
#include "math/simd.h"

#include <stdlib.h>
#include <string.h>

enum {
	ABREAST = 8 /* points that walk down a tree together, so that no step waits for the one before */
};

/* Column 0 of a point is above nothing, and a leaf is its own first branch: a walk stays there with no test. */
struct node {
	float value;
	uint32_t column;       /* times ABREAST */
	uint32_t first_branch; /* the second is the node after it */
};

struct tree {
	const struct node *nodes;
	size_t depth;
};

static void add_node(struct tree_draft *draft, size_t column, float value)
{
	if (draft->count + 2 > draft->capacity)
		draft->numbers = memory_reserve(draft->numbers, &draft->capacity, draft->count + 2, sizeof(float));
	draft->numbers[draft->count++] = (float)column;
	draft->numbers[draft->count++] = value;
}

void tree_add_split(struct tree_draft *draft, size_t feature, float threshold)
{
	add_node(draft, feature + 1, threshold);
}

void tree_add_leaf(struct tree_draft *draft, double value)
{
	add_node(draft, 0, bounded_float(value));
}

struct numbers trees_pack(struct arena *arena, enum task task, struct tree_draft *drafts, size_t count)
{
	size_t total = 1;

	for (size_t i = 0; i < count; i++)
		total += 1 + drafts[i].count;

	double *items = arena_doubles(arena, total), *next = items;

	*next++ = task;
	for (struct tree_draft *draft = drafts; draft < drafts + count; draft++) {
		*next++ = (double)draft->count / 2;
		for (size_t i = 0; i < draft->count; i++)
			*next++ = draft->numbers[i];
		free(draft->numbers);
		*draft = (struct tree_draft){ 0 };
	}
	return (struct numbers){ items, total };
}

void node_rows_divide(struct node_rows node, const bool *above, uint32_t *spare, struct node_rows branches[2])
{
	size_t high = 0, shaping_high = 0;

	/* Writing each row to both sides is faster than a branch that cannot be predicted. */
	for (size_t i = 0; i < node.count; i++) {
		spare[high] = node.rows[i - high] = node.rows[i];
		high += above[i];
		shaping_high = i < node.shaping ? high : shaping_high;
	}
	branches[0] = (struct node_rows){ node.rows, node.count - high, node.shaping - shaping_high };
	branches[1] = (struct node_rows){ node.rows + node.count - high, high, shaping_high };
	memcpy(branches[1].rows, spare, high * sizeof(*spare));
}

/* A place in a tree whose node is still to be read. */
struct vacancy {
	uint32_t index, depth;
};

/* Returns the number of nodes, or 0 if the parameters are not a tree that fits in `room`. */
static size_t unpack_tree(struct numbers *parameters, size_t features, struct node *nodes, size_t room,
			  struct vacancy *vacancies, struct tree *tree)
{
	uint32_t used = 1;
	size_t vacant = 0;

	*tree = (struct tree){ .nodes = nodes };
	for (vacancies[vacant++] = (struct vacancy){ 0 }; vacant;) {
		const struct vacancy place = vacancies[--vacant];
		size_t column;
		float value;

		if (!unpack_size(parameters, features, &column) || !unpack_float(parameters, &value))
			return 0;
		nodes[place.index] = (struct node){ value, (uint32_t)(column * ABREAST), column ? used : place.index };
		if (!column) {
			tree->depth = size_max(tree->depth, place.depth);
			continue;
		}
		if (used + 2 > room)
			return 0;
		vacancies[vacant++] = (struct vacancy){ used + 1, place.depth + 1 };
		vacancies[vacant++] = (struct vacancy){ used, place.depth + 1 };
		used += 2;
	}
	return used;
}

bool trees_unpack(struct arena *arena, struct numbers *parameters, size_t features, struct trees *trees)
{
	size_t room;

	if (!unpack_size(parameters, parameters->count / 2, &room) || !room)
		return false;

	struct node *nodes = ARENA_NEW(arena, struct node, room);
	struct vacancy *vacancies = memory_resize(NULL, room, sizeof(*vacancies));
	struct tree *items = NULL;
	size_t count = 0, capacity = 0;

	for (size_t used = 1; room && used; nodes += used, room -= used) {
		items = memory_reserve(items, &capacity, count + 1, sizeof(*items));
		used = unpack_tree(parameters, features, nodes, room, vacancies, &items[count++]);
	}
	*trees = (struct trees){ count, arena_copy(arena, items, count, sizeof(*items)) };
	free(items);
	free(vacancies);
	return !room;
}

struct tree_points tree_points_create(struct arena *arena, struct points points, size_t features)
{
	const size_t stride = features + 1, rows = (points.count + ABREAST - 1) / ABREAST * ABREAST;
	float *x = ARENA_NEW(arena, float, (stride * rows));

	/* Each group of points that walk together has its values of one column side by side. */
	for (size_t row = 0; row < rows; row++) {
		float *values = x + (row - row % ABREAST) * stride + row % ABREAST;

		values[0] = -INFINITY;
		for (size_t feature = 0; row < points.count && feature < features; feature++)
			values[(feature + 1) * ABREAST] = bounded_float(points.x[row * features + feature]);
	}
	return (struct tree_points){ x, points.count, stride, ARENA_NEW(arena, double, rows),
				     ARENA_NEW(arena, double, rows) };
}

static inline void walk(const struct tree *tree, const float *x, float leaves[ABREAST])
{
	const struct node *nodes = tree->nodes;
	size_t at[ABREAST] = { 0 };

	for (size_t depth = 0, moving = 1; moving && depth < tree->depth; depth++) {
		moving = 0;
#pragma GCC unroll 8
		for (size_t i = 0; i < ABREAST; i++) {
			const struct node *node = &nodes[at[i]];

			at[i] = node->first_branch + (x[i + node->column] > node->value);
			moving |= node->column;
		}
	}
	for (size_t i = 0; i < ABREAST; i++)
		leaves[i] = nodes[at[i]].value;
}

VECTORISED static void add_tree(const struct tree *tree, const struct tree_points *points)
{
	for (size_t first = 0; first < points->count; first += ABREAST) {
		float leaves[ABREAST];

		walk(tree, points->x + first * points->stride, leaves);
#pragma omp simd
		for (size_t i = 0; i < ABREAST; i++) {
			points->sums[first + i] += leaves[i];
			points->squares[first + i] += (double)leaves[i] * leaves[i];
		}
	}
}

void trees_add_up(struct trees trees, struct tree_points points)
{
	for (size_t i = 0; i < trees.count; i++)
		add_tree(&trees.items[i], &points);
}
