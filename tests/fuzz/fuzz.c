#include "fuzz/fuzz.h"

#include "base/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

void fuzz_require(bool holds, const char *claim)
{
	if (holds)
		return;
	fprintf(stderr, "not so: %s\n", claim);
	abort();
}

const char *fuzz_file(const void *bytes, size_t length)
{
	static char path[64];
	static int descriptor = -1;
	struct error error;

	if (descriptor >= 0)
		close(descriptor);
	descriptor = file_open_scratch(&error);
	fuzz_require(descriptor >= 0 && file_write_all(descriptor, bytes, length, "scratch", &error), error.message);
	snprintf(path, sizeof(path), "/proc/self/fd/%d", descriptor);
	return path;
}
