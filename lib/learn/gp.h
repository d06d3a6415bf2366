/* The forms of gp_learner, for fit_request.variant. */
#pragma once

enum gp_variant {
	GP_MATERN, /* the usual kernel, twice differentiable */
	GP_SMOOTH, /* infinitely so, and it learns which inputs only add their effects */
	GP_ROUGH,  /* the same, with kinks */
	GP_GENTLE, /* as GP_SMOOTH, but it expects slopes and curves that are wider than the space */
	GP_VARIANTS
};
