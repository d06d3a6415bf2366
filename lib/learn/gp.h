/* The forms of gp_learner, for fit_request.variant. */
#pragma once

enum gp_variant {
	GP_MATERN,	      /* twice differentiable */
	GP_SMOOTH,	      /* infinitely so */
	GP_INTERACTIONS,      /* smooth, and learns which inputs only add their effects */
	GP_ROUGH_INTERACTIONS, /* the same, with kinks */
	GP_VARIANTS
};
