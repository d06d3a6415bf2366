#include "model/insight.h"

#include "model/anatomy.h"
#include "space/encode.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum {
	SHUFFLED_PAIRS = 512
};

static int by_falling_weight(const void *a, const void *b)
{
	const double left = ((const struct member_share *)a)->weight, right = ((const struct member_share *)b)->weight;

	return (left < right) - (left > right);
}

size_t model_members(const struct model *model, size_t variable, struct member_share **found, struct arena *arena)
{
	const struct span span = model->spans[variable];
	struct member_share *shares = *found = ARENA_NEW(arena, struct member_share, (span.count * MOST_MEMBERS));
	size_t count = 0;

	/* Members of one name, as a choice has for each level, are reported as one. */
	for (size_t r = span.first; r < span.first + span.count; r++) {
		const struct committee *committee = &model->responses[r].value;

		for (const struct member *member = committee->members; member < committee->members + committee->count;
		     member++) {
			const double weight = member->figures.weight / (double)span.count;
			const double error = sqrt(member->figures.error) * committee->figures.scale;
			struct member_share *share = shares;

			while (share < shares + count && strcmp(share->name, member->name) != 0)
				share++;
			count += share == shares + count;
			share->name = member->name;
			share->weight += weight;
			share->error += (error - share->error) * weight / share->weight;
		}
	}
	qsort(shares, count, sizeof(*shares), by_falling_weight);
	return count;
}

/* The tried points over and over, with the features from `first` to `end` taken from other rows. */
static struct points shuffle_features(const struct model *model, size_t first, size_t end, struct arena *arena)
{
	const size_t rows = model->tried.count, features = model->features;
	double *x = arena_doubles(arena, SHUFFLED_PAIRS * features);

	for (size_t i = 0; i < SHUFFLED_PAIRS; i++) {
		/* The rows are in random order already. */
		const double *own = model->tried.x + i % rows * features;
		const double *other = model->tried.x + (i + 1 + i / rows) % rows * features;

		for (size_t j = 0; j < features; j++)
			x[i * features + j] = j >= first && j < end ? other[j] : own[j];
	}
	return (struct points){ x, SHUFFLED_PAIRS };
}

double *model_importance(const struct model *model, size_t variable, struct arena *arena)
{
	const struct space *space = model->space;
	const struct span span = model->spans[variable];
	double *importance = ARENA_NEW(arena, double, space->input_count), total = 0;
	double plain[SHUFFLED_PAIRS], shuffled[SHUFFLED_PAIRS];

	for (size_t r = span.first; model->tried.count && r < span.first + span.count; r++) {
		const struct committee *committee = &model->responses[r].value;

		committee_predict(committee, shuffle_features(model, 0, 0, arena), (struct belief){ plain, NULL },
				  arena);
		for (size_t v = 0, first = 0; v < space->input_count; v++) {
			const struct arena_mark mark = arena_mark(arena);
			const size_t end = first + encode_variable_width(&space->variables[v]);

			committee_predict(committee, shuffle_features(model, first, end, arena),
					  (struct belief){ shuffled, NULL }, arena);
			for (size_t i = 0; i < SHUFFLED_PAIRS; i++)
				importance[v] += (shuffled[i] - plain[i]) * (shuffled[i] - plain[i]);
			first = end;
			arena_rewind(arena, mark);
		}
	}
	for (size_t v = 0; v < space->input_count; v++)
		total += importance[v];
	for (size_t v = 0; total > 0 && v < space->input_count; v++)
		importance[v] /= total;
	return importance;
}

struct held_out_pairs model_held_out(const struct model *model, size_t variable, struct arena *arena)
{
	const struct span span = model->spans[variable];
	const struct response *responses = model->responses + span.first;
	struct held_out_pairs pairs = { 0, arena_doubles(arena, model->tried.count),
					arena_doubles(arena, model->tried.count) };

	for (size_t i = 0; i < model->tried.count; i++) {
		double measured = responses->measured.items[i], predicted = responses->held_out.items[i];

		if (isnan(measured) || isnan(predicted))
			continue;
		if (span.count > 1) {
			size_t likeliest = 0;

			for (size_t level = 0; level < span.count; level++) {
				measured = responses[level].measured.items[i] > 0 ? (double)level : measured;
				if (responses[level].held_out.items[i] > responses[likeliest].held_out.items[i])
					likeliest = level;
			}
			predicted = (double)likeliest;
		} else if (responses->value.task == TASK_BINARY) {
			predicted = predicted > 0.5;
		}
		pairs.measured[pairs.count] = measured;
		pairs.predicted[pairs.count++] = predicted;
	}
	return pairs;
}

size_t model_rows(const struct model *model)
{
	return model->rows;
}

size_t model_wild_rows(const struct model *model, size_t variable)
{
	return model->responses[model->spans[variable].first].wild.count;
}
