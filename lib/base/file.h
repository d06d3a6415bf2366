/* Writes that are whole or fail, files that are replaced in one step, and locks. */
#pragma once

#include "base/error.h"

/* Goes on after short and interrupted writes. `name` names the descriptor in messages. */
MUST_USE bool file_write_all(int descriptor, const void *bytes, size_t length, const char *name, struct error *error);

/* Puts the file's name on disk, as fsync does for its bytes. Call it after creating a file that must last. */
MUST_USE bool file_sync_folder(const char *path, struct error *error);

/* A file with no name in $TMPDIR, for what does not fit in memory. Returns its descriptor, or -1. */
MUST_USE int file_open_scratch(struct error *error);

enum lock_patience {
	LOCK_WAIT,
	LOCK_REFUSE /* fail at once if another process holds it */
};

/*
 * Locks an open file or folder until the descriptor is closed, or its owner dies. Open it with O_CLOEXEC, or else
 * the owner's children hold the lock too.
 */
MUST_USE bool file_lock(int descriptor, enum lock_patience patience, const char *name, struct error *error);

/* Gives a file that is about to be replaced the second name PATH.~N~, where the file system has links. */
void file_keep_original(const char *path);

/* Writes a file's new contents to `to`, from its old ones in `from`, which is -1 if it is missing or empty. */
typedef bool file_rewriter(void *context, int from, int to, struct error *error);

/*
 * Replaces a file under a lock, so that no update at the same time is lost. The file keeps its mode, a symbolic link
 * keeps pointing at it, and whatever happens it holds either all of the old or all of the new. `rewrite` is called
 * again if another process creates the file first.
 */
MUST_USE bool file_update(const char *path, file_rewriter *rewrite, void *context, struct error *error);
