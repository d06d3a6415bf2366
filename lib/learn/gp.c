/* A Gaussian process whose settings are the mode of their posterior. */
#include "learn/evidence.h"
#include "learn/packing.h"
#include "learn/priors.h"
#include "learn/unpack.h"
#include "math/linear.h"
#include "math/minimise.h"

#include <math.h>

enum {
	MOST_ROWS = 2000,
	SEARCH_ROWS = 250,  /* settings are found on this many rows, where each step is cheap, */
	POLISH_ROWS = 1000, /* and then polished on this many */
	SEARCH_EVALUATIONS = 100,
	POLISH_EVALUATIONS = 12,
	LABEL_ROUNDS = 5, /* for classes, the stand-ins and the settings are improved in turn */
	LABEL_SWEEPS = 3,
};

/* Settings whose evidence differs by less, as a logarithm, predict as well. */
static const double TOLERANCE = 0.2;

struct gp {
	struct kernel kernel;
	size_t rows, features;
	const double *rate, *coefficients;
	struct columns points;
	double *root; /* the inverse of the covariance's Cholesky factor */
};

static void settle_labels(struct evidence *evidence, const double *settings, size_t sweeps)
{
	for (size_t sweep = 0; evidence->data.task == TASK_BINARY && sweep < sweeps; sweep++)
		if (isfinite(evidence_solve(evidence, settings)))
			evidence_propagate(evidence);
}

static void improve(struct evidence *evidence, double *settings, size_t evaluations, struct arena *scratch)
{
	const size_t rounds = evidence->data.task == TASK_BINARY ? size_min(LABEL_ROUNDS, 1 + evaluations / 12) : 1;
	const struct minimisation problem = {
		.objective = evidence_objective,
		.context = evidence,
		.count = evidence->count,
		.low = evidence->low,
		.high = evidence->high,
		.evaluations = evaluations / rounds,
		.tolerance = TOLERANCE,
	};

	for (size_t round = 0; round < rounds; round++) {
		settle_labels(evidence, settings, LABEL_SWEEPS);
		minimise(&problem, settings, scratch);
	}
}

static struct evidence *evidence_of_first(struct arena *arena, const struct fit_request *request, size_t rows,
					  bool gradients)
{
	const struct gp_form form = { (enum gp_variant)request->variant, request->bend_features, request->bend_target };
	struct dataset first = *request->data;

	first.rows = size_min(first.rows, rows);
	return evidence_create(arena, &first, form, gradients);
}

/* Leaves the evidence of all rows solved at the best settings. */
static struct evidence *search(struct arena *scratch, const struct fit_request *request)
{
	const size_t rows = request->data->rows;
	const double effort = request->effort > 0 ? request->effort : 1;
	struct evidence *evidence = evidence_of_first(scratch, request, SEARCH_ROWS, true);
	double *settings = arena_copy(scratch, evidence->start, evidence->count, sizeof(double));

	improve(evidence, settings, (size_t)(effort * SEARCH_EVALUATIONS), scratch);
	if (rows > SEARCH_ROWS) {
		/* The gradient's traces grow with the blocks, so a kernel with many gets fewer rows. */
		const double affordable = effort * POLISH_ROWS / sqrt(sqrt((double)evidence->kernel.blocks));
		const struct arena_mark mark = arena_mark(scratch);

		if (affordable > SEARCH_ROWS)
			improve(evidence_of_first(scratch, request, (size_t)affordable, true), settings,
				POLISH_EVALUATIONS, scratch);
		arena_rewind(scratch, mark);
		evidence = evidence_of_first(scratch, request, rows, false);
	}
	settle_labels(evidence, settings, rows > SEARCH_ROWS ? 2 * LABEL_SWEEPS : LABEL_SWEEPS);
	/* The start has noise enough to be solvable, so this ends. */
	while (!isfinite(evidence_solve(evidence, settings)))
		for (size_t s = 0; s < evidence->count; s++)
			settings[s] += (evidence->start[s] - settings[s]) / 4;
	return evidence;
}

static struct numbers pack_gp(struct arena *arena, const struct evidence *evidence)
{
	const struct kernel *kernel = &evidence->kernel;
	const size_t rows = evidence->data.rows, features = evidence->data.features;
	struct packer packer = { arena_doubles(arena, 4 + 3 * kernel->blocks + features + rows * (features + 2)), 0 };

	pack_one(&packer, evidence->form.variant);
	pack_one(&packer, (double)rows);
	pack_one(&packer, (double)kernel->blocks);
	for (size_t b = 0; b < kernel->blocks; b++)
		pack_one(&packer, (double)kernel->block_end[b]);
	pack(&packer, kernel->share, kernel->blocks);
	pack(&packer, kernel->solo, kernel->blocks);
	pack_one(&packer, kernel->amplitude);
	pack(&packer, evidence->rate, features);
	for (size_t j = 0; j < features; j++)
		pack(&packer, evidence->points.at + j * evidence->points.stride, rows);
	pack(&packer, evidence->coefficients, rows);
	pack(&packer, evidence->row_noise, rows);
	return (struct numbers){ packer.items, packer.count };
}

static void gp_fit(struct arena *arena, const struct fit_request *request, struct fit *fit)
{
	struct arena *scratch = arena_create();
	const struct evidence *evidence = search(scratch, request);
	const struct dataset *data = request->data;
	size_t tuned = 0;

	for (size_t i = 0; i < data->rows; i++)
		evidence_leave_out(evidence, i, &fit->held_out_mean[i], &fit->held_out_variance[i]);
	for (size_t s = 0; s < evidence->count; s++)
		tuned += evidence->low[s] < evidence->high[s];
	/* The settings have seen the row that is left out. */
	fit->optimism = (double)tuned / (double)data->rows;
	fit->parameters = pack_gp(arena, evidence);
	fit->noise = evidence->noise;
	fit->bends.target = evidence->bends.target;
	if (request->bend_features)
		fit->bends.features = arena_copy(arena, evidence->bends.features, data->features, sizeof(double));
	progress_advance(request->progress, 1);
	arena_free(scratch);
}

/* The prior covariance of points among themselves, in a lower triangle. */
static void fill_prior(const struct gp *gp, struct columns points, size_t count, double *lower, struct arena *scratch)
{
	double *trace = arena_doubles(scratch, kernel_trace_size(&gp->kernel, count));

	for (size_t i = 0; i < count; i++) {
		kernel_row(&gp->kernel, points, i, points, i + 1, trace);
		for (size_t k = 0; k <= i; k++)
			lower[i * count + k] = trace[k] + MEAN_VARIANCE;
	}
}

static bool unpack_kernel(struct arena *arena, struct numbers *rest, struct gp *gp)
{
	size_t blocks, *ends = ARENA_NEW(arena, size_t, gp->features);

	if (!unpack_size(rest, gp->features, &blocks) || !blocks)
		return false;
	for (size_t b = 0; b < blocks; b++)
		if (!unpack_size(rest, gp->features, &ends[b]) || ends[b] <= (b ? ends[b - 1] : 0))
			return false;
	gp->kernel.blocks = blocks;
	gp->kernel.block_end = ends;
	gp->kernel.share = unpack_doubles(rest, blocks);
	gp->kernel.solo = unpack_doubles(rest, blocks);

	const double *amplitude = unpack_doubles(rest, 1);

	gp->kernel.amplitude = amplitude ? *amplitude : 0;
	return amplitude;
}

/* Another processor may round a barely invertible covariance the other way, so the noise is raised if need be. */
static bool factor_covariance(struct gp *gp, const double *row_noise, struct arena *arena)
{
	for (int attempt = 0; attempt < 4; attempt++) {
		fill_prior(gp, gp->points, gp->rows, gp->root, arena);
		for (size_t i = 0; i < gp->rows; i++)
			gp->root[i * gp->rows + i] += row_noise[i] * pow(10, attempt);
		if (cholesky_factor(gp->root, gp->rows)) {
			triangle_invert(gp->root, gp->rows);
			return true;
		}
	}
	return false;
}

static const void *gp_open(struct arena *arena, struct numbers rest, size_t features)
{
	struct gp *gp = ARENA_NEW(arena, struct gp, 1);
	size_t variant;

	gp->features = features;
	if (!unpack_size(&rest, GP_VARIANTS - 1, &variant) || !unpack_size(&rest, MOST_ROWS, &gp->rows) || !gp->rows ||
	    !unpack_kernel(arena, &rest, gp))
		return NULL;
	gp->kernel.shape = gp_shape((enum gp_variant)variant);
	gp->rate = unpack_doubles(&rest, features);

	const double *points = unpack_doubles(&rest, features * gp->rows);

	gp->coefficients = unpack_doubles(&rest, gp->rows);

	const double *row_noise = unpack_doubles(&rest, gp->rows);

	if (!row_noise || rest.count)
		return NULL;
	gp->points.stride = kernel_padded(gp->rows);
	gp->points.at = ARENA_NEW(arena, double, (features * gp->points.stride));
	for (size_t j = 0; j < features; j++)
		memcpy(gp->points.at + j * gp->points.stride, points + j * gp->rows, gp->rows * sizeof(double));
	gp->root = ARENA_NEW(arena, double, (gp->rows * gp->rows));
	return factor_covariance(gp, row_noise, arena) ? gp : NULL;
}

static struct columns scale_points(const struct gp *gp, struct points points, struct arena *scratch)
{
	const size_t stride = kernel_padded(points.count);
	const struct columns scaled = { ARENA_NEW(scratch, double, (gp->features * stride)), stride };

	for (size_t i = 0; i < points.count; i++)
		for (size_t j = 0; j < gp->features; j++)
			scaled.at[j * stride + i] = points.x[i * gp->features + j] * gp->rate[j];
	return scaled;
}

/* The prior covariance of points with the training rows. */
static struct matrix cross_prior(const struct gp *gp, struct columns points, size_t count, struct arena *scratch)
{
	const struct matrix cross = { arena_doubles(scratch, count * gp->rows), count, gp->rows };
	double *trace = arena_doubles(scratch, kernel_trace_size(&gp->kernel, gp->rows));

	for (size_t i = 0; i < count; i++) {
		kernel_row(&gp->kernel, points, i, gp->points, gp->rows, trace);
		for (size_t k = 0; k < gp->rows; k++)
			cross.at[i * gp->rows + k] = trace[k] + MEAN_VARIANCE;
	}
	return cross;
}

static void gp_predict(const void *state, struct points points, double *mean, double *variance, struct arena *scratch)
{
	const struct gp *gp = state;
	const struct arena_mark mark = arena_mark(scratch);
	const struct matrix cross = cross_prior(gp, scale_points(gp, points, scratch), points.count, scratch);

	/* Row by row, so that rounding does not depend on a point's neighbours in the block. */
	for (size_t i = 0; i < points.count; i++)
		mean[i] = vector_dot(cross.at + i * gp->rows, gp->coefficients, gp->rows);
	if (variance) {
		triangle_multiply(gp->root, cross, TRANSPOSED);
		matrix_squares(cross, AS_IS, variance);
		for (size_t i = 0; i < points.count; i++)
			variance[i] = fmax(kernel_peak(&gp->kernel) + MEAN_VARIANCE - variance[i], 0);
	}
	arena_rewind(scratch, mark);
}

static void gp_covariance(const void *state, struct points points, double *mean, double *covariance,
			  struct arena *scratch)
{
	const struct gp *gp = state;
	const struct arena_mark mark = arena_mark(scratch);
	const struct columns scaled = scale_points(gp, points, scratch);
	const struct matrix cross = cross_prior(gp, scaled, points.count, scratch);

	matrix_apply(cross, AS_IS, gp->coefficients, 1, 0, mean);
	fill_prior(gp, scaled, points.count, covariance, scratch);
	triangle_multiply(gp->root, cross, TRANSPOSED);
	matrix_gram(cross, AS_IS, -1, 1, covariance);
	arena_rewind(scratch, mark);
}

const struct learner gp_learner = {
	.name = "gp",
	.summary = "a Gaussian process, for smooth or noisy outputs",
	.most_rows = MOST_ROWS,
	.fit = gp_fit,
	.open = gp_open,
	.predict = gp_predict,
	.covariance = gp_covariance,
};
