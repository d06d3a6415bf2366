#include "run/merge_feed.h"

#include "base/hash.h"
#include "csv/columns.h"

#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static void assign(struct feed *feed, struct arena *arena, const struct merge_settings *settings)
{
	for (size_t i = 0; i < settings->assignment_count; i++) {
		char *name = arena_text(arena, settings->assignments[i]), *value = strchr(name, '=');
		const struct header one = { "--set", 1, 1, (const char *const[]){ name } };

		*value++ = '\0';
		feed->header = columns_unite(arena, &feed->header, &one);
		feed->assigned[header_find(&feed->header, name)] = value;
	}
}

bool feed_open(struct feed *feed, struct arena *arena, const struct merge_settings *settings, struct error *error)
{
	*feed = (struct feed){ .files = size_max(settings->path_count, 1) };
	for (size_t i = 0; i < settings->assignment_count; i++)
		if (!strchr(settings->assignments[i], '=') || settings->assignments[i][0] == '=')
			return FAIL(error, "--set takes NAME=VALUE, not '%s'", settings->assignments[i]);
	feed->reader = reader_open_all(settings->paths, settings->path_count, error);
	if (!feed->reader)
		return false;
	feed->header = *reader_header(feed->reader);
	if (settings->assignment_count) {
		feed->assigned = ARENA_NEW(arena, const char *, feed->header.count + settings->assignment_count);
		feed->cells = ARENA_NEW(arena, const char *, feed->header.count + settings->assignment_count);
		assign(feed, arena, settings);
	}
	return true;
}

enum read_status feed_next(struct feed *feed, struct row *row, struct error *error)
{
	const enum read_status status = reader_next(feed->reader, row, error);

	if (status != READ_ROW || !feed->assigned)
		return status;
	for (size_t i = 0; i < feed->header.count; i++)
		feed->cells[i] = feed->assigned[i] ? feed->assigned[i] : row->cells[i];
	row->header = &feed->header;
	row->cells = feed->cells;
	return READ_ROW;
}

bool feed_check_held(size_t rows, size_t bytes, struct error *error)
{
	const size_t million_rows = 10, gigabytes = 4;

	return (rows <= million_rows * 1000000 && bytes <= gigabytes << 30) ||
	       FAIL(error, "over the limit of %zu million rows or %zu GB at once; is the stream endless?", million_rows,
		    gigabytes);
}

uint64_t feed_version(const struct merge_settings *settings)
{
	uint64_t version = 0;

	for (size_t i = 0; i < size_max(settings->path_count, 1); i++) {
		const char *path = settings->path_count ? settings->paths[i] : "-";
		struct stat status;

		if ((strcmp(path, "-") != 0 ? stat(path, &status) : fstat(STDIN_FILENO, &status)) != 0 ||
		    !S_ISREG(status.st_mode))
			return 0;
		version = hash_bytes(hash_mix(hash_mix(version, status.st_ino), (uint64_t)status.st_size),
				     &status.st_mtim, sizeof(status.st_mtim));
	}
	return version | 1;
}
