/* The doubt about one output that shortlisted points share, and how trying one of them would shrink it. */
#pragma once

#include "pick/terrain.h"

struct field {
	size_t count;
	float *covariance; /* count by count, in units of `scale` */
	double scale;
	float *noise;
	double *covered; /* for each point, the sum over all points of their importance times the squared covariance */
	const float *importance;
};

/* For one of the model's output responses, or with no model, from the doubts in the shortlist. */
struct field field_create(struct arena *arena, const struct model *model, size_t response, const struct shortlist *list,
			  const struct terrain *terrain, size_t threads);

/* By how much a trial at this point would lower the squared error, averaged over the candidates. */
double field_gain(const struct field *field, size_t point);

/* Shrinks the doubt as if the point had been tried. */
void field_observe(struct field *field, size_t point, struct arena *scratch);
