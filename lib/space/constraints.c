#include "space/constraints.h"

#include "base/memory.h"
#include "base/random.h"
#include "space/expression.h"

#include <math.h>
#include <muParserDLL.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
	COMPARISON_PRECEDENCE = 4, /* muparser's own: between && and + */
	ROOM_TRIES = 200000,	   /* finds, 19 times in 20, room that is 1 part in 33,000 of the space */
};

/* Sides this close are equal, so that 0.1 + 0.2 <= 0.3 holds. */
static const double ROUNDING = 1e-15;

struct constraints {
	const struct space *space;
	muParserHandle_t *parsers;
	double *point; /* where the parsers read their variables */
};

static double equal(double a, double b)
{
	return a == b || fabs(a - b) <= ROUNDING * fmin(fabs(a), fabs(b));
}

static double unequal(double a, double b)
{
	return islessgreater(a, b) && equal(a, b) == 0;
}

static double at_most(double a, double b)
{
	return a < b || equal(a, b) != 0;
}

static double less(double a, double b)
{
	return a < b && equal(a, b) == 0;
}

static double at_least(double a, double b)
{
	return at_most(-a, -b);
}

static double more(double a, double b)
{
	return less(-a, -b);
}

static muParserHandle_t parser_create(const struct space *space, double *point)
{
	static const struct {
		const char *name;
		muFun2_t holds;
	} comparisons[] = { { OPERATOR_LESS, less },   { OPERATOR_AT_MOST, at_most },
			    { OPERATOR_MORE, more },   { OPERATOR_AT_LEAST, at_least },
			    { OPERATOR_EQUAL, equal }, { OPERATOR_UNEQUAL, unequal } };
	muParserHandle_t parser = mupCreate(muBASETYPE_FLOAT);
	char name[NUMBER_TEXT_SIZE];

	for (size_t i = 0; i < COUNT_OF(comparisons); i++)
		mupDefineOprt(parser, comparisons[i].name, comparisons[i].holds, COMPARISON_PRECEDENCE,
			      muOPRT_ASCT_LEFT, true);
	for (size_t i = 0; i < space->input_count; i++) {
		snprintf(name, sizeof(name), "v%zu", i);
		mupDefineVar(parser, name, &point[i]);
	}
	return parser;
}

static bool compile(muParserHandle_t parser, const struct space *space, const char *text, struct error *error)
{
	struct buffer translation = { 0 };
	bool ok = expression_translate(space, text, &translation, error);

	if (ok) {
		mupSetExpr(parser, translation.bytes);
		mupEval(parser); /* the first evaluation parses, and is the only one that allocates */
		if (mupError(parser))
			ok = FAIL(error, "cannot make sense of '%.200s'; check its operators, brackets and functions",
				  text);
	}
	buffer_release(&translation);
	return ok;
}

bool constraint_check(const struct space *space, const char *text, struct error *error)
{
	double point[SPACE_MAX_INPUTS] = { 0 };
	muParserHandle_t parser = parser_create(space, point);
	const bool ok = compile(parser, space, text, error);

	mupRelease(parser);
	return ok;
}

struct constraints *constraints_create(const struct space *space)
{
	struct constraints *constraints = memory_new(1, sizeof(*constraints));
	struct error checked_before;

	constraints->space = space;
	constraints->parsers = memory_new(space->constraint_count, sizeof(*constraints->parsers));
	constraints->point = memory_new(space->input_count, sizeof(double));
	for (size_t i = 0; i < space->constraint_count; i++) {
		constraints->parsers[i] = parser_create(space, constraints->point);
		compile(constraints->parsers[i], space, space->constraints[i], &checked_before);
	}
	return constraints;
}

void constraints_free(struct constraints *constraints)
{
	if (!constraints)
		return;
	for (size_t i = 0; i < constraints->space->constraint_count; i++)
		mupRelease(constraints->parsers[i]);
	free(constraints->parsers);
	free(constraints->point);
	free(constraints);
}

bool constraints_allow(struct constraints *constraints, const double *point)
{
	const struct space *space = constraints->space;

	if (space->constraint_count)
		memcpy(constraints->point, point, space->input_count * sizeof(*point));
	for (size_t i = 0; i < space->constraint_count; i++)
		if (!islessgreater(mupEval(constraints->parsers[i]), 0))
			return false;
	return true;
}

bool constraints_find_room(struct constraints *constraints, double *point)
{
	const struct space *space = constraints->space;
	struct random random = random_stream(0, 0);

	for (size_t attempt = 0; attempt < ROOM_TRIES; attempt++) {
		/*
		 * Every other try is in a small box, as the room that is left in many dimensions is often a speck about
		 * a corner or the diagonal: ten parts that add up to at most 1 fill one part in 3,628,800.
		 */
		const double size = attempt % 2 ? pow(random_uniform(&random), 3) : 1;
		const double anchor = clamp(2 * random_uniform(&random) - 0.5, 0, 1);

		for (size_t i = 0; i < space->input_count; i++)
			point[i] =
				variable_at(&space->variables[i], anchor + size * (random_uniform(&random) - anchor));
		if (constraints_allow(constraints, point))
			return true;
	}
	return false;
}
