/* Why a region has its misses, and so whether more data would help there. */
#pragma once

#include "score/errormap.h"
#include "score/regions.h"

enum cause {
	CAUSE_BIAS,	     /* tests that lie close together go wrong alike */
	CAUSE_DOUBT,	     /* the model's own doubt accounts for the errors */
	CAUSE_NOISE,	     /* its noise does */
	CAUSE_LIKELY_NOISE,  /* neither does, but close tests err independently */
	CAUSE_UNCLEAR,	     /* the errors show neither */
	CAUSE_MOSTLY_MISSED, /* the rows have no errors, but most are misses */
	CAUSE_UNKNOWN	     /* the rows have no errors */
};

/* `inside` has the region's rows. */
enum cause region_cause(const struct tested *tested, const struct region *region, const struct scan *inside,
			struct arena *scratch);
