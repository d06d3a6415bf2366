#include "base/file.h"

#include "base/arena.h"
#include "base/hash.h"
#include "base/random.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <libgen.h>
#include <limits.h>
#include <poll.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

enum {
	LINK_LIMIT = 40, /* as in Linux */
	NEW_FILE_MODE = 0666
};

struct update {
	struct arena *arena;
	const char *path, *target; /* as the user named it, and with its links followed */
	int old;		   /* locked; -1 if there is no such file yet */
	struct stat status;	   /* of the old file */
	int draft;
	const char *draft_path;
	bool draft_is_named, lost_race;
};

bool file_write_all(int descriptor, const void *bytes, size_t length, const char *name, struct error *error)
{
	for (size_t done = 0; done < length;) {
		const ssize_t written = write(descriptor, (const char *)bytes + done, length - done);

		if (written >= 0)
			done += (size_t)written;
		else if (errno == EAGAIN)
			poll(&(struct pollfd){ .fd = descriptor, .events = POLLOUT }, 1, -1);
		else if (errno != EINTR)
			return FAIL_SYSTEM(error, "cannot write %s", name);
	}
	return true;
}

static const char *folder_of(struct arena *arena, const char *path)
{
	return dirname(arena_text(arena, path));
}

/* Unlike realpath, this follows a link to a file that does not exist yet. */
static const char *follow_links(struct arena *arena, const char *path)
{
	char link[PATH_MAX];
	ssize_t length;

	for (int i = 0; i < LINK_LIMIT && (length = readlink(path, link, sizeof(link) - 1)) > 0; i++) {
		link[length] = '\0';
		path = link[0] == '/' ? arena_text(arena, link)
				      : arena_format(arena, "%s/%s", folder_of(arena, path), link);
	}
	return path;
}

static int open_folder_of(const char *path, struct error *error)
{
	struct arena *arena = arena_create();
	const int folder = open(folder_of(arena, follow_links(arena, path)), O_RDONLY | O_DIRECTORY | O_CLOEXEC);

	if (folder < 0)
		error_set_system(error, "cannot open the folder of %s", path);
	arena_free(arena);
	return folder;
}

bool file_sync_folder(const char *path, struct error *error)
{
	const int folder = open_folder_of(path, error);

	if (folder < 0)
		return false;

	/* EINVAL: this file system has no such thing to do. */
	const bool ok = fsync(folder) == 0 || errno == EINVAL || FAIL_SYSTEM(error, "cannot write %s", path);

	close(folder);
	return ok;
}

int file_open_scratch(struct error *error)
{
	const char *folder = getenv("TMPDIR");
	char path[PATH_MAX];

	folder = folder && *folder ? folder : P_tmpdir;
	snprintf(path, sizeof(path), "%s/hone-XXXXXX", folder);

	const int descriptor = mkostemp(path, O_CLOEXEC);

	if (descriptor < 0)
		error_set_system(error, "cannot make a scratch file in %s (set TMPDIR)", folder);
	else
		unlink(path);
	return descriptor;
}

bool file_lock(int descriptor, enum lock_patience patience, const char *name, struct error *error)
{
	while (flock(descriptor, patience == LOCK_WAIT ? LOCK_EX : LOCK_EX | LOCK_NB) != 0) {
		if (errno == EWOULDBLOCK)
			return FAIL(error, "%s is in use by another process; wait for that to end", name);
		if (errno != EINTR)
			return FAIL_SYSTEM(error, "cannot lock %s", name);
	}
	return true;
}

void file_keep_original(const char *path)
{
	char copy[PATH_MAX];
	size_t number = 0;

	do
		snprintf(copy, sizeof(copy), "%s.~%zu~", path, ++number);
	while (linkat(AT_FDCWD, path, AT_FDCWD, copy, AT_SYMLINK_FOLLOW) != 0 && errno == EEXIST);
}

/* Whoever held the lock before may have replaced the file, and the lock on the replaced one is worth nothing. */
static bool lock_old(struct update *update, struct error *error)
{
	for (;;) {
		struct stat named;

		update->old = open(update->target, O_RDWR | O_CLOEXEC);
		if (update->old < 0)
			return errno == ENOENT || FAIL_SYSTEM(error, "cannot update %s", update->path);
		if (!file_lock(update->old, LOCK_WAIT, update->path, error))
			return false;
		if (fstat(update->old, &update->status) != 0 || !S_ISREG(update->status.st_mode))
			return FAIL(error, "cannot update %s: it is not a plain file", update->path);
		if (stat(update->target, &named) == 0 && named.st_dev == update->status.st_dev &&
		    named.st_ino == update->status.st_ino)
			return true;
		close(update->old);
	}
}

/* Only root may give a file away, but others may keep its group. Some file systems have neither owners nor modes. */
static void copy_permissions(const struct update *update)
{
	if (fchown(update->draft, update->status.st_uid, update->status.st_gid) != 0)
		(void)!fchown(update->draft, (uid_t)-1, update->status.st_gid);
	fchmod(update->draft, update->status.st_mode & ALLPERMS);
}

/*
 * The draft has no name while it is written, where the file system allows, so that a kill leaves nothing. Under the
 * lock its name is always the same, so that the next update clears away one that was left.
 */
static bool open_draft(struct update *update, struct error *error)
{
	const char *folder = folder_of(update->arena, update->target);
	const uint64_t tag = update->old < 0 ? random_fresh_seed()
					     : hash_text(0, basename(arena_text(update->arena, update->target)));

	update->draft_path = arena_format(update->arena, "%s/.hone-%016" PRIx64, folder, tag);
	unlink(update->draft_path);
	update->draft = open(folder, O_TMPFILE | O_WRONLY | O_CLOEXEC, NEW_FILE_MODE);
	if (update->draft < 0) {
		update->draft = open(update->draft_path, O_CREAT | O_EXCL | O_WRONLY | O_CLOEXEC, NEW_FILE_MODE);
		update->draft_is_named = update->draft >= 0;
	}
	if (update->draft < 0)
		return FAIL_SYSTEM(error, "cannot write %s", update->path);
	if (update->old >= 0)
		copy_permissions(update);
	return true;
}

static bool link_draft(const struct update *update, const char *path)
{
	const char *draft = update->draft_is_named ? update->draft_path
						   : arena_format(update->arena, "/proc/self/fd/%d", update->draft);

	return linkat(AT_FDCWD, draft, AT_FDCWD, path, AT_SYMLINK_FOLLOW) == 0;
}

/* A file that does not exist cannot be locked, so it is created by a link, which fails if another came first. */
static bool put_in_place(struct update *update)
{
	if (update->old < 0) {
		if (link_draft(update, update->target))
			return true;
		update->lost_race = errno == EEXIST;
		/* EPERM: a file system without links, such as FAT. */
		if (errno != EPERM)
			return false;
	}
	update->draft_is_named = update->draft_is_named || link_draft(update, update->draft_path);
	if (!update->draft_is_named || rename(update->draft_path, update->target) != 0)
		return false;
	update->draft_is_named = false;
	return true;
}

static bool try_update(struct update *update, file_rewriter *rewrite, void *context, struct error *error)
{
	bool ok = lock_old(update, error) && open_draft(update, error) &&
		  rewrite(context, update->old >= 0 && update->status.st_size ? update->old : -1, update->draft, error);

	if (ok && (fsync(update->draft) != 0 || !put_in_place(update)))
		ok = FAIL_SYSTEM(error, "cannot write %s", update->path);
	if (update->draft_is_named)
		unlink(update->draft_path);
	ok = ok && file_sync_folder(update->target, error);
	if (update->draft >= 0)
		close(update->draft);
	if (update->old >= 0)
		close(update->old);
	return ok;
}

bool file_update(const char *path, file_rewriter *rewrite, void *context, struct error *error)
{
	struct arena *arena = arena_create();
	struct update update;
	bool ok;

	do {
		update = (struct update){ arena, path, follow_links(arena, path), .old = -1, .draft = -1 };
		ok = try_update(&update, rewrite, context, error);
	} while (update.lost_race);
	arena_free(arena);
	return ok;
}
