/* Loops that use the widest vectors that the processor has, and glibc's vector exp, log and tanh. */
#pragma once

#include <math.h>

/* Put before a static function whose loops matter. Clang 14 cannot clone for these targets. */
#if defined(__x86_64__) && !defined(__clang__)
#define VECTORISED __attribute__((target_clones("arch=x86-64-v4", "arch=x86-64-v3", "default")))

#pragma omp declare simd notinbranch
double exp(double);
#pragma omp declare simd notinbranch
double log(double);
#pragma omp declare simd notinbranch
double sin(double);
#pragma omp declare simd notinbranch
double cos(double);
#pragma omp declare simd notinbranch
float expf(float);
#pragma omp declare simd notinbranch
float tanhf(float);
#else
#define VECTORISED
#endif
