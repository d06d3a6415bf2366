#include "space/expression.h"

#include "cli/spelling.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

enum {
	MAX_LENGTH = 4000, /* translated, it stays within muparser's own limit */
	MAX_DEPTH = 32,
};

enum symbol_kind {
	SYMBOL_COMPARES,
	SYMBOL_JOINS,
	SYMBOL_OTHER
};

/* Longer spellings stand before those that they start with. */
static const struct symbol {
	const char *typed, *meant;
	enum symbol_kind kind;
} symbols[] = {
	{ "<=", OPERATOR_AT_MOST, SYMBOL_COMPARES },
	{ "≤", OPERATOR_AT_MOST, SYMBOL_COMPARES },
	{ ">=", OPERATOR_AT_LEAST, SYMBOL_COMPARES },
	{ "≥", OPERATOR_AT_LEAST, SYMBOL_COMPARES },
	{ "==", OPERATOR_EQUAL, SYMBOL_COMPARES },
	{ "!=", OPERATOR_UNEQUAL, SYMBOL_COMPARES },
	{ "<>", OPERATOR_UNEQUAL, SYMBOL_COMPARES },
	{ "<", OPERATOR_LESS, SYMBOL_COMPARES },
	{ ">", OPERATOR_MORE, SYMBOL_COMPARES },
	{ "&&", "&&", SYMBOL_JOINS },
	{ "and", "&&", SYMBOL_JOINS },
	{ "||", "||", SYMBOL_JOINS },
	{ "or", "||", SYMBOL_JOINS },
	{ "?", "?", SYMBOL_JOINS },
	{ ":", ":", SYMBOL_JOINS },
	{ ",", ",", SYMBOL_JOINS },
	{ "**", "^", SYMBOL_OTHER },
	{ "pi", "_pi", SYMBOL_OTHER },
	{ "true", "1", SYMBOL_OTHER },
	{ "false", "0", SYMBOL_OTHER },
};

struct scan {
	const struct space *space;
	const char *at;
	struct buffer *out;
	const struct variable *choice; /* whose level must come next */
	size_t depth, comparisons;
	bool compared[MAX_DEPTH + 1]; /* by depth: since the last && or || */
};

static bool is_word_letter(char letter)
{
	return isalnum((unsigned char)letter) || letter == '_';
}

/* The length of the word if the text starts with it, whole and in any letter case; otherwise 0. */
static size_t match(const char *text, const char *word)
{
	const size_t length = strlen(word);

	if (!length || strncasecmp(text, word, length) != 0)
		return 0;
	return is_word_letter(word[length - 1]) && is_word_letter(text[length]) ? 0 : length;
}

/* Of the words that match, the longest wins, and then the one in the right letter case. */
static bool matches_better(const char *text, const char *word, size_t *best_length)
{
	const size_t length = match(text, word);

	if (!length || length < *best_length || (length == *best_length && strncmp(text, word, length) != 0))
		return false;
	*best_length = length;
	return true;
}

static void skip_spaces(struct scan *scan)
{
	while (isspace((unsigned char)*scan->at))
		scan->at++;
}

static void emit(struct scan *scan, const char *text, size_t consumed)
{
	buffer_add_text(scan->out, text);
	scan->at += consumed;
}

static void emit_index(struct scan *scan, const char *prefix, size_t index, size_t consumed)
{
	char text[NUMBER_TEXT_SIZE];

	snprintf(text, sizeof(text), " %s%zu", prefix, index);
	emit(scan, text, consumed);
}

static bool take_level(struct scan *scan, struct error *error)
{
	const struct variable *choice = scan->choice;
	const bool quoted = *scan->at == '\'' || *scan->at == '"';
	size_t level = NOT_FOUND, length = 0;

	for (size_t i = 0; i < choice->level_count; i++)
		if (matches_better(scan->at + quoted, choice->levels[i], &length))
			level = i;
	if (level == NOT_FOUND || (quoted && scan->at[1 + length] != *scan->at))
		return FAIL(error, "a level of '%.80s' must come in place of '%.40s'", choice->name, scan->at);
	emit_index(scan, "", level, quoted ? length + 2 : length);
	scan->choice = NULL;
	return true;
}

static bool take_symbol(struct scan *scan, const struct symbol *symbol, struct error *error)
{
	if (symbol->kind == SYMBOL_COMPARES && scan->compared[scan->depth])
		return FAIL(error, "comparisons cannot be chained; write 0 < x && x < 1");
	if (*symbol->typed == ',' && !scan->depth)
		return FAIL(error, "a comma is neither a decimal point nor 'and' here; write 1.5, or &&");
	if (symbol->kind != SYMBOL_OTHER)
		scan->compared[scan->depth] = symbol->kind == SYMBOL_COMPARES;
	scan->comparisons += symbol->kind == SYMBOL_COMPARES;
	emit(scan, " ", 0);
	emit(scan, symbol->meant, strlen(symbol->typed));
	emit(scan, " ", 0);
	return true;
}

static const struct symbol *find_symbol(const char *text)
{
	for (size_t i = 0; i < COUNT_OF(symbols); i++)
		if (match(text, symbols[i].typed))
			return &symbols[i];
	return NULL;
}

static bool take_variable(struct scan *scan, size_t index, size_t length, struct error *error)
{
	const struct variable *variable = &scan->space->variables[index];

	if (index >= scan->space->input_count)
		return FAIL(error, "'%.80s' is not known before a trial; constrain only inputs and actions",
			    variable->name);
	emit_index(scan, "v", index, length);
	if (variable->type != TYPE_CHOICE)
		return true;
	skip_spaces(scan);

	const struct symbol *symbol = find_symbol(scan->at);

	if (!symbol || (strcmp(symbol->meant, OPERATOR_EQUAL) != 0 && strcmp(symbol->meant, OPERATOR_UNEQUAL) != 0))
		return FAIL(error, "the choice '%.80s' can only be compared with a level, by == or !=", variable->name);
	scan->choice = variable;
	return take_symbol(scan, symbol, error);
}

/* A word that is no variable can only be one of muparser's functions. */
static bool take_function(struct scan *scan, struct error *error)
{
	char word[64] = "";
	struct spelling spelling = { .typed = word };
	size_t length = 0;

	for (; length + 1 < sizeof(word) && scan->at[length] && !strchr(" \t+-*/^()<>=!&|?:,", scan->at[length]);
	     length++)
		word[length] = scan->at[length];
	emit(scan, word, length);
	skip_spaces(scan);
	if (*scan->at == '(')
		return true;
	for (size_t i = 0; i < scan->space->input_count; i++)
		spelling_offer(&spelling, "", scan->space->variables[i].name);
	return FAIL(error, "the space has no input '%s'%s", word, spelling.hint);
}

static bool take_other(struct scan *scan, struct error *error)
{
	const char letter = *scan->at;
	size_t length = 1;

	if (isdigit((unsigned char)letter) || letter == '.') {
		char *end = NULL;

		(void)strtod(scan->at, &end);
		length = size_max(1, (size_t)(end - scan->at));
	} else if (letter == '=') {
		return FAIL(error, "one = is no comparison; write ==, <= or >=");
	} else if (letter == '(') {
		if (scan->depth == MAX_DEPTH)
			return FAIL(error, "brackets may be at most %d deep", MAX_DEPTH);
		scan->compared[++scan->depth] = false;
	} else if (letter == ')') {
		scan->depth -= scan->depth > 0;
	} else if (strchr("!&|", letter)) {
		return FAIL(error, "'%c' is no operator; there are &&, || and !=", letter);
	} else if (!strchr("+-*/^", letter)) {
		return take_function(scan, error);
	}
	buffer_add(scan->out, scan->at, length);
	scan->at += length;
	return true;
}

static bool take_token(struct scan *scan, struct error *error)
{
	const struct symbol *symbol = find_symbol(scan->at);
	size_t variable = NOT_FOUND, length = 0;

	for (size_t i = 0; i < scan->space->count; i++)
		if (matches_better(scan->at, scan->space->variables[i].name, &length))
			variable = i;
	if (scan->choice)
		return take_level(scan, error);
	if (variable != NOT_FOUND)
		return take_variable(scan, variable, length, error);
	return symbol ? take_symbol(scan, symbol, error) : take_other(scan, error);
}

bool expression_translate(const struct space *space, const char *text, struct buffer *translation, struct error *error)
{
	struct scan scan = { .space = space, .at = text, .out = translation };

	if (strlen(text) > MAX_LENGTH)
		return FAIL(error, "a constraint may be at most %d characters long", MAX_LENGTH);
	buffer_clear(translation);
	for (skip_spaces(&scan); *scan.at; skip_spaces(&scan)) {
		if (!take_token(&scan, error))
			return false;
		/* Spaces keep two numbers from running into one. */
		if (isspace((unsigned char)*scan.at))
			emit(&scan, " ", 0);
	}
	return scan.comparisons || FAIL(error, "a constraint is a comparison, such as a + b <= 1");
}
