#include "run/answer.h"

#include "base/memory.h"
#include "run/printout.h"

#include <ctype.h>
#include <limits.h>
#include <stdlib.h>

enum {
	MOST_PAIRS = SPACE_MAX_VARIABLES,
	LONGEST_VALUE = 4096
};

static const char SEPARATORS[] = " \t,;";

struct answer {
	const struct space *space;
	struct printout printout;
	size_t lines; /* that are not blank */
	struct fields pairs;
	struct buffer remark, line; /* the last line with no pair in it; a copy of the one in hand */

	struct fields header; /* the line before, if it could be one */
	struct fields table;  /* the last header and its row, as pairs */
	size_t table_end;     /* the line of its last row */
	bool table_has_number, table_has_more;
};

struct answer *answer_create(const struct space *space)
{
	struct answer *answer = memory_new(1, sizeof(*answer));

	answer->space = space;
	return answer;
}

void answer_free(struct answer *answer)
{
	if (!answer)
		return;
	printout_release(&answer->printout);
	buffer_release(&answer->remark);
	buffer_release(&answer->line);
	fields_release(&answer->pairs);
	fields_release(&answer->header);
	fields_release(&answer->table);
	free(answer);
}

static char *trim(char *text)
{
	size_t length = strlen(text);

	while (length && isspace((unsigned char)text[length - 1]))
		text[--length] = '\0';
	return text + strspn(text, " \t");
}

static char *unquote(char *text)
{
	const size_t length = strlen(text);

	if (length < 2 || text[0] != '"' || text[length - 1] != '"')
		return text;
	text[length - 1] = '\0';
	return text + 1;
}

/* With no space to go by, "step 3 of 9: residual=0.1" has to be told from a result by its looks. */
static bool is_wanted(const struct answer *answer, const char *name)
{
	if (answer->space)
		return space_find(answer->space, name) != NOT_FOUND;
	return (isalpha((unsigned char)*name) || *name == '_' || (unsigned char)*name > SCHAR_MAX) &&
	       !strpbrk(name, " \t,;:\"") && printout_is_name(name);
}

static bool take_pair(struct answer *answer, char *text)
{
	char *equals = strchr(text, '=');

	*equals = '\0';

	const char *name = trim(text), *value = unquote(trim(equals + 1));

	if (!is_wanted(answer, name) || *value == '=' || strlen(value) > LONGEST_VALUE)
		return false;
	if (answer->pairs.count / 2 < MOST_PAIRS || pairs_find(&answer->pairs, name))
		pairs_set(&answer->pairs, name, value);
	return true;
}

static bool is_all_pairs(const char *line)
{
	size_t words = 0;

	for (size_t length; (length = strcspn(line += strspn(line, SEPARATORS), SEPARATORS)); line += length, words++)
		if (!memchr(line, '=', length))
			return false;
	return words > 1;
}

/* "a = some text" or "a=1 b=2". It writes over the line. */
static bool take_pairs(struct answer *answer, char *line)
{
	bool any = false;

	if (!is_all_pairs(line))
		return strchr(line, '=') && take_pair(answer, line);
	for (char *word; (word = strtok_r(line, SEPARATORS, &line));)
		any |= take_pair(answer, word);
	return any;
}

static bool has_number(const struct record *row)
{
	double number;

	for (size_t i = 0; i < row->count; i++)
		if (cell_number(row->cells[i], &number))
			return true;
	return false;
}

static bool could_be_header(const struct answer *answer, const struct record *row)
{
	bool names_result = !answer->space;

	for (size_t i = 0; i < row->count; i++) {
		if (!printout_is_name(row->cells[i]))
			return false;
		if (!names_result) {
			const size_t variable = space_find(answer->space, row->cells[i]);

			names_result = variable != NOT_FOUND && variable >= answer->space->input_count;
		}
	}
	return names_result && row->count <= MOST_PAIRS;
}

static void take_table(struct answer *answer, const struct record *row)
{
	const char *name = answer->header.text.bytes;

	fields_clear(&answer->table);
	for (size_t i = 0; i < row->count; i++, name = field_after(name))
		pairs_add(&answer->table, name, row->cells[i]);
	answer->table_end = answer->lines;
	answer->table_has_number = has_number(row);
	answer->table_has_more = false;
}

/* With no space to go by, two lines of words are a table only if there is nothing else. */
static void take_row(struct answer *answer, const struct record *row)
{
	if (row->count == answer->header.count && (answer->space || answer->lines == 2 || has_number(row)))
		take_table(answer, row);
	else if (answer->table_end + 1 == answer->lines && 2 * row->count == answer->table.count && has_number(row))
		answer->table_has_more = true;
	fields_clear(&answer->header);
	if (could_be_header(answer, row))
		for (size_t i = 0; i < row->count; i++)
			fields_add_text(&answer->header, row->cells[i]);
}

static void set_text(struct buffer *buffer, const char *text)
{
	buffer_clear(buffer);
	buffer_add_text(buffer, text);
}

static void take_line(struct answer *answer)
{
	struct printout *printout = &answer->printout;

	if (!printout->line.length && !printout->overflowed)
		return;
	answer->lines++;

	const bool is_row = printout_split(printout);

	set_text(&answer->line, printout->line.bytes);

	/* Quotes that are no CSV are fine in a pair, if the line is plain text. */
	const bool has_pairs = (is_row || printout_is_ascii(printout)) && take_pairs(answer, answer->line.bytes);

	if (has_pairs || !is_row || !printout->cells.count)
		fields_clear(&answer->header);
	else
		take_row(answer, &printout->cells);
	if (!has_pairs && *trim(printout->line.bytes))
		set_text(&answer->remark, printout->line.bytes);
}

void answer_feed(struct answer *answer, const char *bytes, size_t length)
{
	while (printout_next(&answer->printout, &bytes, &length))
		take_line(answer);
}

static bool has_table(const struct answer *answer)
{
	if (answer->space || !answer->table.count)
		return answer->table.count;
	return (answer->table_has_number || answer->lines == 2) && (answer->table.count > 2 || !answer->pairs.count);
}

const char *answer_last_remark(const struct answer *answer)
{
	const bool is_table_row = has_table(answer) && answer->table_end == answer->lines;

	return answer->remark.length && !is_table_row ? answer->remark.bytes : "";
}

bool answer_finish(struct answer *answer, struct fields *results)
{
	if (printout_last(&answer->printout))
		take_line(answer);
	fields_copy(results, &answer->pairs);
	if (!has_table(answer))
		return true;
	if (answer->table_has_more)
		return false;
	if (!answer->space)
		fields_clear(results);
	FOR_EACH_PAIR (name, &answer->table)
		pairs_set(results, name, field_after(name));
	return true;
}
