/*
 * Named texts and arrays in a two-column CSV file that ends with a checksum. The same calls write an archive and
 * read one, so that a file's layout is spelled out once. After a fault the calls do nothing, and leave zeros.
 */
#pragma once

#include "csv/writer.h"
#include "learn/learner.h"

struct archive;

MUST_USE struct archive *archive_write(struct writer *writer);

/* What is read goes in the arena. */
MUST_USE struct archive *archive_read(struct arena *arena, const char *path, struct error *error);

/* Writes or checks the checksum, and frees the archive. False, with the error set, after any fault in reading. */
bool archive_close(struct archive *archive);

bool archive_is_reading(const struct archive *archive);
bool archive_is_sound(const struct archive *archive);

/* Reports a fault that the caller has found in what was read. */
void archive_reject(struct archive *archive, const char *cause);

void archive_text(struct archive *archive, const char *key, const char **text);
void archive_count(struct archive *archive, const char *key, size_t *count, size_t most);
void archive_numbers(struct archive *archive, const char *key, struct numbers *numbers);
void archive_hashes(struct archive *archive, const char *key, uint64_t **hashes, size_t *count);

/* A struct that holds nothing but doubles. */
void archive_figures(struct archive *archive, const char *key, void *figures, size_t size);
