#include "model/noise.h"

#include <math.h>

enum {
	LEAST_ROWS = 16
};

/* The held-out errors that the companion learns from. */
struct scatter {
	struct dataset data;
	double *squares, *doubts;
	double mean_square;
};

static struct scatter gather(struct arena *arena, const struct dataset *data, const struct verdict *verdict)
{
	double *x = arena_doubles(arena, verdict->rows * data->features), *ones = arena_doubles(arena, verdict->rows);
	struct scatter scatter = { { TASK_REAL, 0, data->features, x, NULL, ones, data->input },
				   arena_doubles(arena, verdict->rows),
				   arena_doubles(arena, verdict->rows),
				   0 };

	for (size_t i = 0; i < verdict->rows; i++) {
		const double error = verdict->y[i] - verdict->held_out.mean[i];
		const size_t row = scatter.data.rows;

		if (!isfinite(error))
			continue;
		for (size_t j = 0; j < data->features; j++)
			x[row * data->features + j] = data->x[i * data->features + j];
		ones[row] = 1;
		scatter.squares[row] = error * error;
		scatter.doubts[row] = verdict->held_out.variance[i];
		scatter.mean_square += (error * error - scatter.mean_square) / (double)++scatter.data.rows;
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
	for (size_t i = 0; i < scatter->data.rows; i++)
		total -= (logs[i] + *offset +
			  (degrees + 1) * log1p(scatter->squares[i] / exp(logs[i] + *offset) / (degrees - 2))) /
			 2;
	return total;
}

bool noise_fit(struct arena *arena, const struct dataset *data, const struct verdict *verdict,
	       struct committee_plan plan, struct committee *companion)
{
	struct scatter scatter = gather(arena, data, verdict);
	const size_t rows = scatter.data.rows;

	if (rows < LEAST_ROWS || verdict->most_noise < TUNE(NSH, 0.1) * scatter.mean_square ||
	    verdict->most_noise < TUNE(NMIN, 1e-4))
		return false;

	double *logs = arena_doubles(arena, rows), *even = ARENA_NEW(arena, double, rows), offset, mean_log = 0;
	struct verdict own;

	for (size_t i = 0; i < rows; i++)
		mean_log += log(scatter.squares[i] + 1e-6 * scatter.mean_square) / (double)rows;
	/* An error that is near zero by chance says little, but would have a huge logarithm. */
	for (size_t i = 0; i < rows; i++)
		logs[i] = log(scatter.squares[i] + TUNE(NFL, 0.3) * exp(mean_log));
	scatter.data.y = logs;
	plan.duty = DUTY_NOISE;
	plan.progress = (struct progress){ 0 };
	*companion = committee_fit(arena, &scatter.data, plan, &own);
	for (size_t i = 0; i < rows; i++)
		logs[i] = companion->figures.centre +
			  companion->figures.scale * (isnan(own.held_out.mean[i]) ? 0 : own.held_out.mean[i]);

	const double even_likelihood = likelihood(&scatter, even, &offset);
	const double gain = likelihood(&scatter, logs, &offset) - even_likelihood;

	companion->figures.centre += offset;
	return gain > TUNE(NG, 4) + TUNE(NGR, 0.02) * (double)rows && committee_open(arena, companion);
}

void noise_predict(const struct committee *companion, struct points points, double *variance, struct arena *scratch)
{
	committee_predict(companion, points, (struct belief){ variance, NULL }, scratch);
	for (size_t i = 0; i < points.count; i++)
		variance[i] = exp(companion->figures.centre + companion->figures.scale * variance[i]);
}
