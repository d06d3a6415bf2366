/* A run as one HTML page. */
#pragma once

#include "view/exhibit.h"

/* In place of each picture stands its gnuplot script, between a line "<!--gnuplot" and a line "-->". */
MUST_USE bool report_write(const struct exhibit *exhibit, struct buffer *page, struct error *error);
