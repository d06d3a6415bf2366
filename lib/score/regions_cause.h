/* Why a region has its misses, and so whether more data would help there. */
#pragma once

#include "score/errormap.h"
#include "score/regions.h"

enum cause {
	CAUSE_BIAS,	    /* tests that lie close together go wrong alike */
	CAUSE_DOUBT,	    /* the errors are well above the noise that the model has found */
	CAUSE_NOISE,	    /* they are about that noise */
	CAUSE_LIKELY_NOISE, /* no noise is given, but close tests err independently */
	CAUSE_UNKNOWN
};

/* `inside` has the region's rows. */
enum cause region_cause(const struct tested *tested, const struct scan *inside, struct arena *scratch);
