#include "run/rig.h"

struct request request_create(struct arena *arena, const struct header *header)
{
	static const char *const added[] = { "trial_id" };

	return (struct request){ .header = header,
				 .extension = extension_create(arena, header, added, COUNT_OF(added)),
				 .cells = ARENA_NEW(arena, const char *, header->count) };
}

void request_write(const struct request *request, const struct trial *trial, struct writer *writer)
{
	const struct row row = trial_row(trial, request->header, request->cells);
	char id[TRIAL_ID_SIZE];

	trial_id_text(trial, id);
	extension_write_row(request->extension, writer, &row, (const char *const[]){ id });
}
