/* Stacking (Breiman, 1996): the weights, none negative and summing to 1, that give the least squared error. */
#pragma once

#include "math/linear.h"
#include "model/member.h"

/* `errors` has a column of held-out errors for each member. */
void stack_weights(struct matrix errors, const struct record *records, double *weight);
