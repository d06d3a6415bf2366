/*
 * What can be tried and what comes of it. Every value is a double: a bool is 0 or 1, a choice is the index of its
 * level, and NAN is missing. A "point" is the values of the first `input_count` variables.
 */
#pragma once

#include "base/arena.h"
#include "base/buffer.h"
#include "csv/number.h"
#include "csv/row.h"

enum {
	SPACE_MAX_INPUTS = 500, /* with the actions */
	SPACE_MAX_OUTPUTS = 500,
	SPACE_MAX_LEVELS = 1000, /* of one variable */
	SPACE_MAX_WIDTH = 2000,	 /* of a point, as encode_width counts it */
	SPACE_MAX_CONSTRAINTS = 200,
	SPACE_MAX_VARIABLES = SPACE_MAX_INPUTS + SPACE_MAX_OUTPUTS + 2,
};

enum role {
	ROLE_INPUT,
	ROLE_ACTION,
	ROLE_OUTPUT,
	ROLE_COST,
	ROLE_WEIGHT
};

enum type {
	TYPE_REAL,
	TYPE_LOG,
	TYPE_INT,
	TYPE_BOOL,
	TYPE_CHOICE
};

struct variable {
	const char *name;
	enum role role;
	enum type type;
	double min, max;    /* NAN where an output gives none */
	size_t level_count; /* of a choice; a bool has the levels 0 and 1, and a number has none */
	const char **levels;
	size_t setting_count;	/* where a number may be set only to some values, such as 90|105|120 */
	const double *settings; /* rising, from min to max */
};

struct space {
	size_t count;
	size_t input_count;	    /* inputs and actions come first, in the file's order, */
	size_t output_count;	    /* then the outputs, */
	size_t cost, weight;	    /* then these, each an index or NOT_FOUND */
	struct variable *variables; /* `count` of them */
	size_t constraint_count;
	const char **constraints;
};

/* A user's file: also refuses names that hone writes itself, and constraints that leave no room. */
MUST_USE struct space *space_read(struct arena *arena, const char *path, struct error *error);

/* A space file in memory, and back. */
MUST_USE struct space *space_parse(struct arena *arena, const char *text, const char *source, struct error *error);
void space_format(const struct space *space, struct buffer *text);

/* The variable of that name, or NOT_FOUND. */
size_t space_find(const struct space *space, const char *name);

size_t space_action_count(const struct space *space);

/* The level that the text names, or NOT_FOUND. Letter case and the spelling of a number matter only to break a tie. */
size_t variable_find_level(const struct variable *variable, const char *text);

/* Appends a copy of the text to a choice's levels. False if it has SPACE_MAX_LEVELS already. */
MUST_USE bool variable_add_level(struct arena *arena, struct variable *variable, const char *text);

/* How many values an input can be set to, or 0 if it is continuous. */
size_t variable_value_count(const struct variable *variable);

/* A value as a cell: either a level, or `text` filled in. */
const char *variable_format(const struct variable *variable, double value, char text[NUMBER_TEXT_SIZE]);

/* The value at a position from 0 to 1 in an input's range, such that even positions give evenly spread values. */
double variable_at(const struct variable *variable, double position);

/* The reverse: unless the input is continuous, the middle of the positions that give that value. */
double variable_position(const struct variable *variable, double value);

/* How far a number lies from min (0) to max (1), on its own scale; 0.5 where those are equal. */
double variable_share(const struct variable *variable, double value);
