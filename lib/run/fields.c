#include "run/fields.h"

#include "csv/row.h"

void fields_add_text(struct fields *fields, const char *text)
{
	buffer_add(&fields->text, text, strlen(text) + 1);
	fields->count++;
}

void fields_copy(struct fields *to, const struct fields *from)
{
	fields_clear(to);
	buffer_add(&to->text, from->text.bytes, from->text.length);
	to->count = from->count;
}

void fields_clear(struct fields *fields)
{
	fields->text.length = 0;
	fields->count = 0;
}

void fields_release(struct fields *fields)
{
	buffer_release(&fields->text);
	fields->count = 0;
}

void fields_list(const struct fields *fields, const char **texts)
{
	for (size_t i = 0; i < fields->count; i++)
		texts[i] = i ? field_after(texts[i - 1]) : fields->text.bytes;
}

void pairs_add(struct fields *pairs, const char *name, const char *value)
{
	fields_add_text(pairs, name);
	fields_add_text(pairs, value);
}

void pairs_set(struct fields *pairs, const char *name, const char *value)
{
	const char *old = pairs_find(pairs, name);

	if (!old) {
		pairs_add(pairs, name, value);
		return;
	}

	const size_t start = (size_t)(old - pairs->text.bytes), old_length = strlen(old), length = strlen(value);
	const size_t rest = pairs->text.length - start - old_length;

	buffer_add(&pairs->text, value, length); /* makes room */
	memmove(pairs->text.bytes + start + length, pairs->text.bytes + start + old_length, rest);
	memcpy(pairs->text.bytes + start, value, length);
	pairs->text.length = start + length + rest;
}

const char *pairs_find(const struct fields *pairs, const char *name)
{
	FOR_EACH_PAIR (other, pairs)
		if (strcmp(other, name) == 0)
			return field_after(other);
	FOR_EACH_PAIR (other, pairs)
		if (name_equal(other, name))
			return field_after(other);
	return NULL;
}
