/* What a model can say of itself, as tables. */
#pragma once

#include "model/model.h"

/* The tables, in the form of cli_choices. */
const char *inspect_part_name(size_t index, const char **summary);

void inspect_write(const struct model *model, size_t index, struct writer *writer);
