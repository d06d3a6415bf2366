/* A model's layout, and what can be asked of it without predicting. */
#include "model/anatomy.h"

#include "base/hash.h"
#include "space/encode.h"

#include <math.h>

/* A fingerprint is a hash of the values above, and of the id below, where 0 is no id. */
static const uint64_t ID_BITS = 0xffff;

static bool is_class(const struct variable *variable)
{
	return variable->type == TYPE_BOOL || variable->type == TYPE_CHOICE;
}

static void add_span(struct model *model, size_t variable)
{
	const struct variable *own = &model->space->variables[variable];
	const size_t count = own->type == TYPE_CHOICE && own->level_count > 2 ? own->level_count : 1;

	model->spans[variable] = (struct span){ model->response_count, count };
	model->response_count += count;
}

struct model *model_create(struct arena *arena, const struct space *space)
{
	struct model *model = ARENA_NEW(arena, struct model, 1);

	*model = (struct model){ .arena = arena, .space = space, .features = encode_width(space) };
	model->spans = ARENA_NEW(arena, struct span, space->count);
	for (size_t v = space->input_count; v < space->input_count + space->output_count; v++)
		add_span(model, v);
	model->output_responses = model->response_count;
	if (space->cost != NOT_FOUND)
		add_span(model, space->cost);
	model->responses = ARENA_NEW(arena, struct response, ++model->response_count);
	for (size_t r = 0; r < model->response_count; r++)
		model->responses[r].value.features = model->responses[r].scatter.features = model->features;
	for (size_t v = 0; v < space->count; v++)
		for (size_t r = 0; is_class(&space->variables[v]) && r < model->spans[v].count; r++)
			model->responses[model->spans[v].first + r].value.task = TASK_BINARY;
	model->responses[model->response_count - 1].value.task = TASK_BINARY;
	return model;
}

void model_free(struct model *model)
{
	if (model)
		arena_free(model->arena);
}

const struct space *model_space(const struct model *model)
{
	return model->space;
}

enum model_kind model_kind(const struct model *model)
{
	return model->kind;
}

const struct response *model_failure(const struct model *model)
{
	const struct response *failure = &model->responses[model->response_count - 1];

	return response_has_seen_above(failure, 0) ? failure : NULL;
}

const struct response *model_cost(const struct model *model)
{
	const struct response *cost = &model->responses[model->output_responses];

	return model->space->cost != NOT_FOUND && response_has_seen_above(cost, -INFINITY) ? cost : NULL;
}

bool model_has_failures(const struct model *model)
{
	return model_failure(model);
}

uint64_t model_fingerprint(const struct space *space, const double *values, uint64_t id)
{
	const uint64_t content = hash_numbers(0, values, space->input_count + space->output_count);

	return (content & ~ID_BITS) | (id ? 1 + id % ID_BITS : 0);
}

static const uint64_t *fingerprint_at_least(const struct model *model, uint64_t least)
{
	size_t low = 0, high = model->rows;

	while (low < high) {
		const size_t middle = low + (high - low) / 2;

		if (model->fingerprints[middle] < least)
			low = middle + 1;
		else
			high = middle;
	}
	return model->fingerprints + low;
}

bool model_was_trained_on(const struct model *model, const double *values, uint64_t id)
{
	const uint64_t wanted = model_fingerprint(model->space, values, id), content = wanted & ~ID_BITS;
	const uint64_t *first = fingerprint_at_least(model, content), *end = model->fingerprints + model->rows;

	if (first == end || (*first & ~ID_BITS) != content)
		return false;
	if (!id || *first == content)
		return true;
	/* The same values under another id are another trial that happened to agree. */
	first = fingerprint_at_least(model, wanted);
	return first != end && *first == wanted;
}

struct points model_encode(const struct model *model, const double *points, size_t count, struct arena *arena)
{
	double *features = arena_doubles(arena, count * model->features);

	for (size_t i = 0; i < count; i++) {
		const double *point = points + i * model->space->input_count;
		double *own = features + i * model->features;

		if (point_is_whole(model->space, point))
			encode_point(model->space, point, own);
		else
			for (size_t j = 0; j < model->features; j++)
				own[j] = 0.5;
	}
	return (struct points){ features, count };
}

bool point_is_whole(const struct space *space, const double *point)
{
	for (size_t v = 0; v < space->input_count; v++)
		if (isnan(point[v]))
			return false;
	return true;
}
