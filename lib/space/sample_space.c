#include "space/deck.h"
#include "space/exclusions.h"
#include "space/sample.h"
#include "space/walk.h"

enum {
	MISSES_BEFORE_WALKING = 5000, /* past that, a walk is the cheaper way to the next point */
	FIRST_WALKS = 20,	      /* to forget the corner in which room was found */
	MAX_EXCLUDED_RUN = 10000,     /* then all that the constraints allow is taken to be excluded */
};

struct sampler {
	const struct space *space;
	const struct design *design;
	void *state;
	struct constraints *constraints;
	struct exclusions *exclusions;
	struct deck *deck; /* may be NULL */
	struct random random;
	bool is_walking;
	double *point;
	const char **cells;
	char *texts;
};

static void format_point(struct sampler *sampler)
{
	for (size_t i = 0; i < sampler->space->input_count; i++)
		sampler->cells[i] = variable_format(&sampler->space->variables[i], sampler->point[i],
						    &sampler->texts[i * NUMBER_TEXT_SIZE]);
}

static bool is_wanted(struct sampler *sampler)
{
	if (!constraints_allow(sampler->constraints, sampler->point))
		return false;
	format_point(sampler);
	return !exclusions_match(sampler->exclusions, sampler->cells);
}

static bool next_fixed(struct sampler *sampler)
{
	while (sampler->design->next(sampler->state, sampler->point))
		if (is_wanted(sampler))
			return true;
	return false;
}

static bool next_dealt(struct sampler *sampler)
{
	while (sampler->design->next(sampler->state, sampler->point) &&
	       deck_deal(sampler->deck, &sampler->random, sampler->point)) {
		if (is_wanted(sampler))
			return true;
		deck_discard(sampler->deck);
	}
	return false;
}

static bool next_walked(struct sampler *sampler)
{
	for (size_t tries = 0; tries < MAX_EXCLUDED_RUN; tries++) {
		walk_on(sampler->space, sampler->constraints, &sampler->random, sampler->point);
		if (is_wanted(sampler))
			return true;
	}
	return false;
}

static bool next_drawn(struct sampler *sampler)
{
	for (size_t tries = 0; tries < MISSES_BEFORE_WALKING; tries++)
		if (sampler->design->next(sampler->state, sampler->point) && is_wanted(sampler))
			return true;
	if (!constraints_find_room(sampler->constraints, sampler->point))
		return false;
	sampler->is_walking = true;
	for (size_t i = 0; i < FIRST_WALKS; i++)
		walk_on(sampler->space, sampler->constraints, &sampler->random, sampler->point);
	return next_walked(sampler);
}

static bool next(struct sampler *sampler)
{
	if (sampler->design->is_fixed)
		return next_fixed(sampler);
	if (sampler->deck)
		return next_dealt(sampler);
	return sampler->is_walking ? next_walked(sampler) : next_drawn(sampler);
}

bool sample_space(const struct sample_settings *settings, struct writer *writer, size_t *written, struct error *error)
{
	const struct space *space = settings->space;
	const size_t width = space->input_count;
	struct arena *arena = arena_create();
	const char **names = ARENA_NEW(arena, const char *, width);
	const struct header header = { .source = "the space", .count = width, .names = names };

	for (size_t i = 0; i < width; i++)
		names[i] = space->variables[i].name;

	struct sampler sampler = {
		.space = space,
		.design = settings->design,
		.state = settings->design->start(arena, space, settings->count, settings->seed),
		.constraints = constraints_create(space),
		.exclusions = exclusions_read(settings->except_paths, settings->except_count, &header, space, error),
		.deck = settings->replace ? NULL : deck_create(arena, space),
		.random = random_stream(settings->seed, SPACE_MAX_INPUTS), /* past the streams of the designs */
		.point = arena_doubles(arena, width),
		.cells = ARENA_NEW(arena, const char *, width),
		.texts = arena_take(arena, width, NUMBER_TEXT_SIZE),
	};
	const bool ok = sampler.exclusions != NULL;

	if (ok)
		writer_row(writer, names, width);
	for (*written = 0; ok && *written < settings->count && writer_ok(writer) && next(&sampler); ++*written)
		writer_row(writer, sampler.cells, width);
	exclusions_free(sampler.exclusions);
	constraints_free(sampler.constraints);
	arena_free(arena);
	return ok;
}
