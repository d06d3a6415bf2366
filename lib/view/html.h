/* The frame of the report's page, and users' text within it. */
#pragma once

#include "base/arena.h"
#include "base/buffer.h"

/* Text that stays text in an element or an attribute, and that holds no line end but as an entity. */
const char *html_text(struct arena *arena, const char *text);

/* The title must be HTML already. */
void html_start(struct buffer *page, const char *title);
void html_finish(struct buffer *page);
