#include "csv/extension.h"

struct extension {
	const struct header *header;
	const char *const *names;
	size_t count;  /* of the columns written */
	size_t *added; /* for each of them, which added name it is, or NOT_FOUND */
};

struct extension *extension_create(struct arena *arena, const struct header *header, const char *const *names,
				   size_t count)
{
	struct extension *extension = ARENA_NEW(arena, struct extension, 1);
	size_t *stale = ARENA_NEW(arena, size_t, count);

	*extension =
		(struct extension){ header, names, header->count, ARENA_NEW(arena, size_t, header->count + count) };
	header_match(header, names, count, stale);
	for (size_t i = 0; i < header->count; i++)
		extension->added[i] = NOT_FOUND;
	for (size_t i = 0; i < count; i++)
		extension->added[stale[i] == NOT_FOUND ? extension->count++ : stale[i]] = i;
	return extension;
}

static void write_both(const struct extension *extension, struct writer *writer, const char *const *given,
		       const char *const *added)
{
	for (size_t i = 0; i < extension->count; i++)
		writer_text(writer, extension->added[i] == NOT_FOUND ? given[i] : added[extension->added[i]]);
	writer_end_row(writer);
}

void extension_write_header(const struct extension *extension, struct writer *writer)
{
	write_both(extension, writer, extension->header->names, extension->names);
}

void extension_write_row(const struct extension *extension, struct writer *writer, const struct row *row,
			 const char *const *cells)
{
	write_both(extension, writer, row->cells, cells);
}
