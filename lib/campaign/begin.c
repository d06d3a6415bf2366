/* Setting a run folder up, and refusing to go on in one with other inputs. */
#include "base/hash.h"
#include "base/random.h"
#include "campaign/campaign.h"
#include "space/changes.h"

#include <errno.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>

#define FOLDER_FORMAT "1"

/* The row of run.csv. The salt keeps a run that imports an old one's trials from drawing its points and ids again. */
struct identity {
	uint64_t seed, salt;
};

static bool parse_seed(const char *text, uint64_t *seed)
{
	char *end = NULL;

	errno = 0;
	*seed = strtoull(text, &end, 10);
	return end != text && !*end && !errno;
}

static bool parse_identity(const struct row *row, struct identity *identity, struct error *error)
{
	if (strcmp(cell_named(row, "format"), FOLDER_FORMAT) != 0)
		return FAIL(error, "%s: this hone reads run folders of format " FOLDER_FORMAT ", not '%s'; %s",
			    row->source, cell_named(row, "format"),
			    "use a new --dir, and --import this one's trials.csv");
	return (parse_seed(cell_named(row, "seed"), &identity->seed) &&
		parse_seed(cell_named(row, "salt"), &identity->salt)) ||
	       FAIL(error, "%s: the seed is damaged; restore the file", row->source);
}

static bool read_identity(struct arena *arena, const char *folder, struct identity *identity, struct error *error)
{
	const char *path = arena_format(arena, "%s/run.csv", folder);
	struct reader *reader = reader_open_exact(path, error);
	struct row row;
	const enum read_status status = reader ? reader_next(reader, &row, error) : READ_ERROR;

	if (status == READ_END)
		error_set(error, "%s: the seed is missing; restore the file", path);

	const bool ok = status == READ_ROW && parse_identity(&row, identity, error);

	reader_close(reader);
	return ok;
}

bool campaign_read_seed(struct arena *arena, const char *folder, uint64_t *seed, struct error *error)
{
	struct identity identity;

	if (!read_identity(arena, folder, &identity, error))
		return false;
	*seed = hash_mix(identity.seed, identity.salt);
	return true;
}

static bool save_first_trials(const char *path, const struct space *space, struct error *error)
{
	static const char *const own[] = { "trial_id", "trial_status", "trial_seconds", "trial_round", "trial_use" };
	struct buffer text = { 0 };
	struct writer *writer = writer_open_buffer(&text);

	for (size_t i = 0; i < space->count; i++)
		writer_text(writer, space->variables[i].name);
	for (size_t i = 0; i < COUNT_OF(own); i++)
		if (space_find(space, own[i]) == NOT_FOUND)
			writer_text(writer, own[i]);
	writer_end_row(writer);

	const bool ok = writer_close(writer, true, error) && (path_exists(path) || save_text(path, &text, error));

	buffer_release(&text);
	return ok;
}

/* run.csv comes last: a folder that has it has the rest. */
static bool create(struct arena *arena, const char *folder, const struct space *space, struct identity identity,
		   struct error *error)
{
	struct buffer space_text = { 0 }, identity_text = { 0 };

	space_format(space, &space_text);
	buffer_format(&identity_text, "format,seed,salt\n" FOLDER_FORMAT ",%" PRIu64 ",%" PRIu64 "\n", identity.seed,
		      identity.salt);

	const bool ok = make_folder(arena_format(arena, "%s/rounds", folder), error) &&
			save_text(arena_format(arena, "%s/space.csv", folder), &space_text, error) &&
			save_first_trials(arena_format(arena, "%s/trials.csv", folder), space, error) &&
			save_text(arena_format(arena, "%s/run.csv", folder), &identity_text, error);

	buffer_release(&space_text);
	buffer_release(&identity_text);
	return ok;
}

static bool check_unchanged(struct arena *arena, const char *folder, const struct campaign_inputs *inputs,
			    const struct space *space, uint64_t seed, struct error *error)
{
	struct identity identity;
	const struct space *first = NULL;

	if (!read_identity(arena, folder, &identity, error) ||
	    !(first = space_read(arena, arena_format(arena, "%s/space.csv", folder), error)))
		return false;

	const char *changes =
		!inputs->space && inputs_space_holds(first, space) ? NULL : space_changes(arena, first, space);

	if (changes)
		return FAIL(error,
			    "the space has changed since %s began: %.600s. Change it back, or carry the trials into a "
			    "new run with --dir NEW --import %s/trials.csv",
			    folder, changes, folder);
	if (inputs->seed && seed != identity.seed)
		return FAIL(error, "%s began with --seed %" PRIu64 "; leave --seed out to go on, or use a new --dir",
			    folder, identity.seed);
	return inputs_check(arena, inputs, first, &identity.salt, error);
}

bool campaign_begin(struct arena *arena, const char *folder, const struct campaign_inputs *inputs, struct error *error)
{
	const struct space *space = inputs_space(arena, inputs, error);
	struct identity identity = { .seed = random_fresh_seed() };

	if (!space)
		return false;
	if (inputs->seed && !parse_seed(inputs->seed, &identity.seed))
		return FAIL(error, "--seed takes a whole number from 0 to 2^64-1, not '%s'", inputs->seed);
	if (path_exists(arena_format(arena, "%s/run.csv", folder)))
		return check_unchanged(arena, folder, inputs, space, identity.seed, error);
	return inputs_check(arena, inputs, space, &identity.salt, error) &&
	       create(arena, folder, space, identity, error);
}
