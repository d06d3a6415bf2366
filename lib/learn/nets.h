/* The forms of nets_learner, for fit_request.variant. Each fit is one net. */
#pragma once

enum nets_variant {
	NETS_TANH,  /* two layers, for cliffs and plateaus */
	NETS_SILU,  /* two layers, for ramps and products */
	NETS_BUMP,  /* one layer, for ridges and peaks */
	NETS_SINE,  /* one layer, for waves and joint angles */
	NETS_BUMP2,
	NETS_SINE2,
	NETS_TANH1,
	NETS_SILU1,
	NETS_VARIANTS
};
