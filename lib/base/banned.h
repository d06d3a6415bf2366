/* Functions that overrun, hide errors or keep state. The build includes this first, so that they do not compile. */
#pragma once

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#undef sprintf /* a macro where it is fortified */

#pragma GCC poison strcpy strcat strncpy strncat sprintf vsprintf /* use struct buffer, arena_format or snprintf */
#pragma GCC poison atof atoi atol atoll				  /* use number_parse */
#pragma GCC poison strtok rand srand				  /* use strsep, and struct random */
#pragma GCC poison mktemp tmpnam popen				  /* use mkstemp, and posix_spawn */
