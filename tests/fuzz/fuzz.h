/* What the fuzz targets share. */
#pragma once

#include "base/common.h"

/* Each target defines this. NOLINTNEXTLINE(readability-identifier-naming): libFuzzer chose the name. */
int LLVMFuzzerTestOneInput(const uint8_t *bytes, size_t length);

/* Aborts, which libFuzzer reports with the input. */
void fuzz_require(bool holds, const char *claim);

/* The path of a file that holds just these bytes, until the next call. */
const char *fuzz_file(const void *bytes, size_t length);
