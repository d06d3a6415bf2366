/*
 * What can be tried and what comes of it. Every value is a double: a bool is 0 or 1, a choice is the index of its
 * level, and NAN is missing. A "point" is the values of the first `input_count` variables.
 */
#pragma once

#include "base/arena.h"
#include "base/buffer.h"
#include "csv/number.h"
#include "csv/row.h"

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
	double min, max; /* NAN where an output gives none */
	size_t level_count;
	const char **levels;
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

MUST_USE struct space *space_read(struct arena *arena, const char *path, struct error *error);

/* A space file in memory, and back. */
MUST_USE struct space *space_parse(struct arena *arena, const char *text, const char *source, struct error *error);
void space_format(const struct space *space, struct buffer *text);

/* The variable of that name, or NOT_FOUND. */
size_t space_find(const struct space *space, const char *name);

size_t space_action_count(const struct space *space);

/* A value as a cell: either a level, or `text` filled in. */
const char *variable_format(const struct variable *variable, double value, char text[NUMBER_TEXT_SIZE]);

/* The value at a position from 0 to 1 in an input's range, such that even positions give evenly spread values. */
double variable_at(const struct variable *variable, double position);

/* The reverse: for an int, bool or choice, the middle of the positions that give that value. */
double variable_position(const struct variable *variable, double value);
