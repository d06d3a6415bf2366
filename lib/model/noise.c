#include "model/noise.h"

#include <math.h>
#include <string.h>

enum {
	LEAST_ROWS = 16,
	MOST_ROWS = 4000, /* enough to map the noise, however many there are */
	REFINEMENTS = 2
};

/* Below this share of the held-out error, or of the target's variance, uneven errors are doubt and not noise. */
static const double LEAST_SHARE_OF_ERROR = 0.45, LEAST_NOISE = 1e-4;

/* The gain in held-out log-likelihood that shows noise to be uneven, and not just by chance or by a trifle. */
static const double LEAST_GAIN = 4, LEAST_GAIN_PER_ROW = 0.02;

/* Added to a squared error's ratio to its variance before the logarithm, which would be huge for one near zero. */
static const double SOFTENING = 0.5;
/* For a squared normal s, the mean of log(s + SOFTENING), and of its slope in log s. */
static const double MEAN_LOG = 0.118, MEAN_SLOPE = 0.455;

/* A row whose error is mostly doubt says little of its noise. This bounds the step that it asks for. */
static const double LEAST_SHARE_OF_ROW = 0.4;

/* The held-out errors that the companion learns from. */
struct scatter {
	struct dataset data; /* its targets are the committee's */
	double *squares;
	double mean_square;
};

static struct scatter gather(struct arena *arena, const struct dataset *data, const struct verdict *verdict)
{
	const size_t most = size_min(verdict->rows, MOST_ROWS), features = data->features;
	double *x = arena_doubles(arena, most * features), *y = arena_doubles(arena, most);
	double *weight = arena_doubles(arena, most);
	struct scatter scatter = { { TASK_REAL, 0, features, x, y, weight, data->input },
				   arena_doubles(arena, most),
				   0 };

	for (size_t i = 0; i < verdict->rows && scatter.data.rows < most; i++) {
		const double error = verdict->y[i] - verdict->held_out.mean[i];
		const size_t row = scatter.data.rows;

		if (!isfinite(error))
			continue;
		memcpy(x + row * features, data->x + i * features, features * sizeof(*x));
		y[row] = verdict->y[i];
		weight[row] = data->weight[i];
		scatter.squares[row] = error * error * weight[row];
		scatter.mean_square += (scatter.squares[row] - scatter.mean_square) / (double)++scatter.data.rows;
	}
	return scatter;
}

/* The log-likelihood of the errors, up to a constant, under these log-variances moved by the best offset. */
static double likelihood(const struct scatter *scatter, const double *logs, double *offset)
{
	const double degrees = 6; /* Student's t, so that a few large errors do not pass for a noisy region */
	double ratios = 0, total = 0;

	for (size_t i = 0; i < scatter->data.rows; i++)
		ratios += scatter->squares[i] / exp(logs[i]);
	*offset = log(ratios / (double)scatter->data.rows);
	for (size_t i = 0; i < scatter->data.rows; i++) {
		const double ratio = scatter->squares[i] / exp(logs[i] + *offset);

		total -= (logs[i] + *offset + (degrees + 1) * log1p(ratio / (degrees - 2))) / 2;
	}
	return total;
}

static struct committee fit_targets(struct arena *arena, const struct scatter *scatter, const double *targets,
				    const double *weight, struct committee_plan plan, struct verdict *verdict)
{
	struct dataset data = scatter->data;

	data.y = targets;
	data.weight = weight;
	return committee_fit(arena, &data, plan, verdict);
}

/* Fits the logarithms of the squared errors. True if that foretells them clearly better than a constant does. */
static bool first_map(struct arena *arena, const struct scatter *scatter, struct committee_plan plan,
		      struct committee *companion)
{
	const size_t rows = scatter->data.rows;
	double *logs = arena_doubles(arena, rows), *ones = arena_doubles(arena, rows), offset, mean_log = 0;
	struct verdict own;

	for (size_t i = 0; i < rows; i++)
		mean_log += log(scatter->squares[i] + 1e-6 * scatter->mean_square) / (double)rows;
	for (size_t i = 0; i < rows; i++) {
		logs[i] = log(scatter->squares[i] + SOFTENING * exp(mean_log));
		ones[i] = 1;
	}
	*companion = fit_targets(arena, scatter, logs, ones, plan, &own);
	for (size_t i = 0; i < rows; i++)
		logs[i] = isnan(own.held_out.mean[i]) ? 0 : companion->figures.scale * own.held_out.mean[i];

	const double even = likelihood(scatter, ones, &offset), uneven = likelihood(scatter, logs, &offset);

	companion->figures.centre = offset;
	return uneven - even > LEAST_GAIN + LEAST_GAIN_PER_ROW * (double)rows && committee_open(arena, companion);
}

/*
 * The first map takes doubt for noise, and its errors come from a fit that the noisy rows disturbed. This weighs the
 * rows by the map, fits them again cheaply, and moves the map by one step of Fisher scoring, softened in its tail.
 */
static bool refine_map(struct arena *arena, const struct scatter *scatter, struct committee_plan plan,
		       struct committee *companion)
{
	const size_t rows = scatter->data.rows;
	double *weight = arena_copy(arena, scatter->data.weight, rows, sizeof(double));
	double *logs = arena_doubles(arena, rows), *trust = arena_doubles(arena, rows), mean_trust = 0;
	struct verdict verdict;

	noise_weigh(companion, &scatter->data, weight, arena);

	const struct committee value = fit_targets(arena, scatter, scatter->data.y, weight, plan, &verdict);

	/* It ran through every row, which leaves nothing to learn the noise from. */
	if (value.figures.noise < LEAST_NOISE / 100)
		return true;
	for (size_t i = 0; i < rows; i++) {
		const double noise = value.figures.noise / weight[i], total = noise + verdict.held_out.variance[i];
		const double ratio = pow(verdict.y[i] - verdict.held_out.mean[i], 2) / total;
		const double step = isnan(ratio) ? 0 : (log(ratio + SOFTENING) - MEAN_LOG) / MEAN_SLOPE;
		const double share = fmax(noise / total, LEAST_SHARE_OF_ROW);

		logs[i] =
			log(noise * scatter->data.weight[i] * value.figures.scale * value.figures.scale) + step / share;
		mean_trust += (trust[i] = isnan(ratio) ? 1e-6 : share * share) / (double)rows;
	}
	for (size_t i = 0; i < rows; i++)
		trust[i] /= mean_trust;
	*companion = fit_targets(arena, scatter, logs, trust, plan, &verdict);
	return committee_open(arena, companion);
}

bool noise_fit(struct arena *arena, const struct dataset *data, const struct verdict *verdict,
	       struct committee_plan plan, struct committee *companion)
{
	const struct scatter scatter = gather(arena, data, verdict);

	if (scatter.data.rows < LEAST_ROWS || verdict->noise < LEAST_SHARE_OF_ERROR * scatter.mean_square ||
	    verdict->noise < LEAST_NOISE)
		return false;
	plan.duty = DUTY_NOISE;

	bool uneven = first_map(arena, &scatter, plan, companion);

	for (size_t pass = 0; uneven && pass < REFINEMENTS; pass++)
		uneven = refine_map(arena, &scatter, plan, companion);
	return uneven;
}

double noise_weigh(const struct committee *companion, const struct dataset *data, double *weight, struct arena *scratch)
{
	const struct arena_mark mark = arena_mark(scratch);
	double *noise = arena_doubles(scratch, data->rows), usual = 0;

	noise_predict(companion, (struct points){ data->x, data->rows }, noise, scratch);
	for (size_t i = 0; i < data->rows; i++)
		usual += log(noise[i]) / (double)data->rows;
	for (size_t i = 0; i < data->rows; i++)
		weight[i] *= exp(usual) / noise[i];
	arena_rewind(scratch, mark);
	return usual;
}

void noise_predict(const struct committee *companion, struct points points, double *variance, struct arena *scratch)
{
	committee_predict(companion, points, (struct belief){ variance, NULL }, scratch);
	for (size_t i = 0; i < points.count; i++)
		variance[i] = exp(companion->figures.centre + companion->figures.scale * variance[i]);
}
