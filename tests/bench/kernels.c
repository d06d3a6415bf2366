/* Prints, as CSV, the rate of backprop's kernels beside that of OpenBLAS's sgemm on large matrices, on one core. */
#include "learn/perceptron.h"

#include <cblas.h>
#include <math.h>
#include <stdio.h>
#include <time.h>

enum {
	INPUTS = 8,
	POINTS = 128,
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

static void gemm(void *context)
{
	float *factor = context, *product = factor + GEMM_SIDE * GEMM_SIDE;

	cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, GEMM_SIDE, GEMM_SIDE, GEMM_SIDE, 1, factor, GEMM_SIDE,
		    factor, GEMM_SIDE, 1, product, GEMM_SIDE);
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

static void report_net(struct arena *arena, size_t rows, double gemm_rate)
{
	const struct perceptron shape = perceptron_for(rows, INPUTS);
	const size_t weights = perceptron_weight_count(shape), first_layer = shape.width * (INPUTS + 1);
	struct random random = random_stream(1, 0);
	struct net net = { pass_create(arena, shape, POINTS), ARENA_NEW(arena, float, weights),
			   ARENA_NEW(arena, float, weights), ARENA_NEW(arena, float, POINTS) };

	perceptron_randomise(shape, &random, net.weights);
	printf("forward pass,%zu,%zu,%zu,%g,%g\n", rows, shape.width, shape.depth,
	       gigaflops(forward, &net, 2.0 * POINTS * (double)weights), gemm_rate);
	printf("backward pass,%zu,%zu,%zu,%g,%g\n", rows, shape.width, shape.depth,
	       gigaflops(backward, &net, 2.0 * POINTS * (double)(2 * weights - first_layer)), gemm_rate);
}

int main(void)
{
	struct arena *arena = arena_create();
	float *matrices = ARENA_NEW(arena, float, (2 * GEMM_SIDE * GEMM_SIDE));

	openblas_set_num_threads(1);

	const double gemm_rate = gigaflops(gemm, matrices, 2 * pow(GEMM_SIDE, 3));

	puts("kernel,rows,width,depth,gflops,gemm_gflops");
	report_net(arena, 100000, gemm_rate);
	report_net(arena, 1000000, gemm_rate);
	arena_free(arena);
	return 0;
}
