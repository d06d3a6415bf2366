/* Where shortlisted points lie among each other and among the points already tried. */
#pragma once

#include "pick/shortlist.h"

struct terrain {
	size_t count;
	float *likeness; /* count by count: 1 for a point and itself, fading over the spacing of the trials */
	double *gap;	 /* the squared distance to the nearest tried point */
	double spacing;	 /* a squared distance too */
	size_t tried;
	float *nearness; /* count by tried: weights that average over a point's nearest tried neighbours */
};

struct terrain terrain_map(struct arena *arena, const struct shortlist *list, struct points tried, size_t batch);

/* For each point, the mean of the squared errors of tried points nearby, over the mean of all. NAN is left out. */
double *terrain_local_errors(struct arena *arena, const struct terrain *terrain, const double *errors);
