#include "csv/columns.h"

struct header columns_unite(struct arena *arena, const struct header *header, const struct header *other)
{
	const char **names = ARENA_NEW(arena, const char *, header->count + other->count);
	size_t *found = ARENA_NEW(arena, size_t, other->count), count = 0;

	header_match(header, other->names, other->count, found);
	if (other->count && found[0] == NOT_FOUND && !other->names[0][0]) {
		names[count++] = "";
		found[0] = 0;
	}
	for (size_t i = 0; i < header->count; i++)
		names[count++] = header->names[i];
	for (size_t i = 0; i < other->count; i++)
		if (found[i] == NOT_FOUND)
			names[count++] = arena_text(arena, other->names[i]);

	const struct header *first = header->count ? header : other;

	return (struct header){ arena_text(arena, first->source), first->line, count, names };
}

size_t *columns_locate(struct arena *arena, const struct header *whole, const struct header *part)
{
	size_t *located = ARENA_NEW(arena, size_t, whole->count);

	header_match(part, whole->names, whole->count, located);
	return located;
}

struct row columns_arrange(const struct header *whole, const size_t *located, const struct row *row, const char **cells)
{
	for (size_t i = 0; i < whole->count; i++)
		cells[i] = located[i] == NOT_FOUND ? "" : row->cells[located[i]];
	return (struct row){ whole, row->source, row->line, cells };
}
