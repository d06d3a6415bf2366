/* Prints as CSV the rate of the main kernels beside that of OpenBLAS's gemm on large matrices, on one core. */
#include "learn/perceptron.h"
#include "math/linear.h"

#include <cblas.h>
#include <math.h>
#include <stdio.h>
#include <string.h>
#include <time.h>

enum {
	INPUTS = 8,
	ROWS = 100000,
	POINTS = 128,
	PROCESS_ROWS = 1000,
	GEMM_SIDE = 512,
	TIMINGS = 20 /* the best counts */
};

/* Each timing covers about this much arithmetic. */
#define TIMED_FLOPS 2.5e8

struct net {
	struct pass pass;
	float *weights, *gradient, *outputs;
};

static double now(void)
{
	struct timespec time;

	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &time);
	return (double)time.tv_sec + (double)time.tv_nsec / 1e9;
}

static double gigaflops(void (*kernel)(void *), void *context, double flops)
{
	const size_t calls = (size_t)ceil(TIMED_FLOPS / flops);
	double best = INFINITY;

	for (size_t timing = 0; timing < TIMINGS; timing++) {
		const double start = now();

		for (size_t call = 0; call < calls; call++)
			kernel(context);
		best = fmin(best, now() - start);
	}
	return flops * (double)calls / best / 1e9;
}

static void single_gemm(void *context)
{
	float *factor = context, *product = factor + GEMM_SIDE * GEMM_SIDE;

	cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, GEMM_SIDE, GEMM_SIDE, GEMM_SIDE, 1, factor, GEMM_SIDE,
		    factor, GEMM_SIDE, 1, product, GEMM_SIDE);
}

static void double_gemm(void *context)
{
	const struct matrix factor = { context, GEMM_SIDE, GEMM_SIDE };

	matrix_multiply(factor, AS_IS, factor, AS_IS, factor.at + GEMM_SIDE * GEMM_SIDE);
}

/* What each step of a Gaussian process's search does with its covariance. */
static void invert(void *context)
{
	double *lower = memset(context, 0, sizeof(double) * PROCESS_ROWS * PROCESS_ROWS);

	for (size_t i = 0; i < PROCESS_ROWS; i++)
		lower[i * PROCESS_ROWS + i] = 1;
	if (cholesky_factor(lower, PROCESS_ROWS)) {
		triangle_invert(lower, PROCESS_ROWS);
		triangle_square(lower, PROCESS_ROWS);
	}
}

static void forward(void *context)
{
	const struct net *net = context;

	perceptron_forward(&net->pass, net->weights, net->outputs);
}

static void backward(void *context)
{
	const struct net *net = context;

	perceptron_backward(&net->pass, net->weights, net->outputs, net->gradient);
}

static void report(const char *kernel, double rate, const char *gemm, double gemm_rate, struct perceptron shape)
{
	printf("%s,%g,%s,%g,%s,%zu,%zu\n", kernel, rate, gemm, gemm_rate, openblas_get_corename(), shape.width,
	       shape.depth);
}

int main(void)
{
	struct arena *arena = arena_create();
	struct random random = random_stream(1, 0);
	const struct perceptron shape = perceptron_for(ROWS, INPUTS);
	const size_t weights = perceptron_weight_count(shape), first_layer = perceptron_layer(shape, 1).offset;
	struct net net = { pass_create(arena, shape, POINTS), ARENA_NEW(arena, float, weights),
			   ARENA_NEW(arena, float, weights), ARENA_NEW(arena, float, POINTS) };
	void *zeros = ARENA_NEW(arena, double, (PROCESS_ROWS * PROCESS_ROWS));

	linear_use_one_thread();
	perceptron_randomise(shape, &random, net.weights);

	const double single_rate = gigaflops(single_gemm, zeros, 2 * pow(GEMM_SIDE, 3));
	const double double_rate = gigaflops(double_gemm, zeros, 2 * pow(GEMM_SIDE, 3));

	puts("kernel,gflops,gemm,gemm_gflops,core,width,depth");
	report("backprop's forward pass", gigaflops(forward, &net, 2.0 * POINTS * (double)weights), "sgemm",
	       single_rate, shape);
	report("backprop's backward pass",
	       gigaflops(backward, &net, 2.0 * POINTS * (double)(2 * weights - first_layer)), "sgemm", single_rate,
	       shape);
	report("gp's inverse of 1000 rows", gigaflops(invert, zeros, pow(PROCESS_ROWS, 3)), "dgemm", double_rate,
	       shape);
	arena_free(arena);
	return 0;
}
