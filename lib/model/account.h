/* A model in words. */
#pragma once

#include "model/model.h"

/* Which columns and how many rows it was fitted to, and what was left out. */
const char *account_of_training(struct arena *arena, const struct model *model, const struct trials *trials);

/* For each output, which members carry the weight and which inputs matter. The model must be ready to predict. */
const char *account_of_model(struct arena *arena, const struct model *model);
