/* Whether more trials look worthwhile, judged from the end of an output's learning curve. */
#pragma once

#include "view/picture.h"

struct outlook {
	const char *verdict, *reason;
};

struct outlook outlook_of(const struct view *view);
