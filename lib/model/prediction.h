/* The columns that predict adds to a row. */
#pragma once

#include "csv/extension.h"
#include "model/wish.h"

/* What is written for some points. The actions are written only if there is a wish. */
struct prediction {
	const struct model *model;
	const struct wish *wish;
	const double *points;
	const enum outcome *outcomes;
	struct forecast *forecasts; /* for each variable */
	const double *failure;	    /* NULL if no trial has failed */
};

/* Returns how many there are. */
size_t prediction_names(struct arena *arena, const struct model *model, const struct wish *wish, const char ***found);

/* Fills in the forecasts and the failure for `count` points. */
void prediction_make(struct arena *arena, struct prediction *prediction, size_t count);

/*
 * One point's cells, in the order of the names. `texts` has room for a number in each. Ask for the points in order,
 * with the same `texts`.
 */
void prediction_cells(const struct prediction *prediction, size_t point, const char **cells,
		      char (*texts)[NUMBER_TEXT_SIZE]);
