/* The finished trials of a journal, as the rows that their run wrote or would have written. */
#include "run/run.h"

#include "base/memory.h"
#include "run/journal.h"
#include "run/results.h"

#include <stdlib.h>

struct place {
	size_t position, index;
};

struct listing {
	struct arena *arena;
	struct journal *journal;
	struct header header; /* every column that any point has */
	const char **names;
	size_t capacity;
	struct place *places;
	size_t count;
	struct trial trial;
};

static int compare_places(const void *a, const void *b)
{
	const struct place *left = a, *right = b;

	if (left->position != right->position)
		return left->position < right->position ? -1 : 1;
	return left->index < right->index ? -1 : 1;
}

static void add_column(struct listing *listing, const char *name)
{
	for (size_t i = 0; i < listing->header.count; i++)
		if (strcmp(listing->names[i], name) == 0)
			return;
	listing->names = memory_reserve(listing->names, &listing->capacity, listing->header.count + 1, sizeof(char *));
	listing->names[listing->header.count++] = arena_text(listing->arena, name);
	listing->header.names = listing->names;
}

static bool survey(struct listing *listing, struct error *error)
{
	listing->places = ARENA_NEW(listing->arena, struct place, journal_count(listing->journal));
	for (size_t i = 0; i < journal_count(listing->journal); i++) {
		const struct trial *entry = journal_get(listing->journal, i, error);

		if (!entry)
			return false;
		FOR_EACH_PAIR (name, &entry->point)
			add_column(listing, name);
		if (entry->status != TRIAL_PENDING)
			listing->places[listing->count++] = (struct place){ entry->position, i };
	}
	qsort(listing->places, listing->count, sizeof(struct place), compare_places);
	return true;
}

static bool load(struct listing *listing, size_t place, struct error *error)
{
	const struct trial *entry = journal_get(listing->journal, listing->places[place].index, error);

	if (!entry)
		return false;
	trial_restore(&listing->trial, entry);
	fields_clear(&listing->trial.point);
	for (size_t i = 0; i < listing->header.count; i++) {
		const char *cell = pairs_find(&entry->point, listing->names[i]);

		fields_add_text(&listing->trial.point, cell ? cell : "");
	}
	return true;
}

static bool write_rows(struct listing *listing, const struct run_settings *settings, struct error *error)
{
	struct results *results = results_create(listing->arena, settings, &listing->header, error);
	bool ok = results;

	for (size_t i = 0; ok && i < listing->count && !results_known(results); i++)
		if ((ok = load(listing, i, error)) && listing->trial.status == TRIAL_OK)
			results_adopt(results, &listing->trial);
	if (!ok)
		return false;

	struct writer *writer = writer_open(settings->output, "stdout");

	results_write_header(results, writer);
	for (size_t i = 0; i < listing->count && writer_ok(writer) && (ok = load(listing, i, error)); i++)
		results_write_row(results, &listing->trial, writer);
	return writer_close(writer, ok, error);
}

bool run_list_finished(const struct run_settings *settings, struct error *error)
{
	struct listing listing = { .arena = arena_create(),
				   .journal = journal_open(settings->journal_path, JOURNAL_READ, error),
				   .header.source = settings->journal_path };
	const bool ok = listing.journal && survey(&listing, error) && write_rows(&listing, settings, error);

	trial_release(&listing.trial);
	free(listing.names);
	journal_close(listing.journal);
	arena_free(listing.arena);
	return ok;
}
