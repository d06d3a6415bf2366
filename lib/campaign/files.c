#include "campaign/files.h"

#include "base/file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

struct contents {
	const char *path;
	const struct buffer *text;
};

bool path_exists(const char *path)
{
	return access(path, F_OK) == 0;
}

bool make_folder(const char *path, struct error *error)
{
	return mkdir(path, ACCESSPERMS) == 0 || errno == EEXIST || FAIL_SYSTEM(error, "cannot create %s", path);
}

bool write_scratch(const char *path, const struct buffer *text, struct error *error)
{
	const int descriptor = open(path, O_WRONLY | O_CREAT | O_TRUNC | O_CLOEXEC, DEFFILEMODE);

	if (descriptor < 0)
		return FAIL_SYSTEM(error, "cannot write %s", path);

	const bool ok = file_write_all(descriptor, text->bytes, text->length, path, error);

	return close(descriptor) == 0 ? ok : FAIL_SYSTEM(error, "cannot write %s", path);
}

static bool write_contents(void *context, int from, int to, struct error *error)
{
	const struct contents *contents = context;

	(void)from;
	return file_write_all(to, contents->text->bytes, contents->text->length, contents->path, error);
}

bool save_text(const char *path, const struct buffer *text, struct error *error)
{
	return file_update(path, write_contents, &(struct contents){ path, text }, error);
}

bool save_draft(const char *draft, const char *path, struct error *error)
{
	const int descriptor = open(draft, O_RDONLY | O_CLOEXEC);
	const bool ok = (descriptor >= 0 && fsync(descriptor) == 0 && rename(draft, path) == 0) ||
			FAIL_SYSTEM(error, "cannot write %s", path);

	if (descriptor >= 0)
		close(descriptor);
	return ok && file_sync_folder(path, error);
}
