/* Writing the files of a run's folder. */
#pragma once

#include "base/buffer.h"
#include "base/error.h"

bool path_exists(const char *path);
MUST_USE bool make_folder(const char *path, struct error *error); /* unless it is there */

/* For a file that a break may spoil, because the next run makes it anew. */
MUST_USE bool write_scratch(const char *path, const struct buffer *text, struct error *error);

/* These two are atomic, and on disk when they return. */
MUST_USE bool save_text(const char *path, const struct buffer *text, struct error *error);
MUST_USE bool save_draft(const char *draft, const char *path, struct error *error);
