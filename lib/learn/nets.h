/* The forms of nets_learner, for fit_request.variant. Each fit is one net. */
#pragma once

enum nets_variant {
	NETS_TANH,    /* two layers, for cliffs and plateaus */
	NETS_SILU,    /* two layers, for ramps and products */
	NETS_SINE,    /* one layer, for waves and joint angles */
	NETS_SHALLOW, /* one layer, for a curve along a few directions */
	NETS_VARIANTS
};
