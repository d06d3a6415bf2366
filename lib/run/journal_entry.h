/*
 * One line of a journal. Its fields stand between tabs, with \t, \n and \\ escaped: a CRC-32 of the rest, the key, the
 * trial's id, position, status, failed attempts, seconds, their cost, the reason, the number of the point's columns,
 * and then names and values, the point's before the results.
 */
#pragma once

#include "run/trial.h"

/* Appends the line, with its line feed. */
void journal_entry_format(const struct trial *trial, const struct header *header, struct buffer *line);

/* Fills the trial, with its point as pairs. False if the line is torn or damaged. It writes over the line. */
MUST_USE bool journal_entry_parse(char *line, size_t length, struct trial *trial);
