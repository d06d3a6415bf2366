#include "view/outlook.h"

#include "view/series.h"

#include <math.h>

enum {
	LEAST_ROUNDS = 3,
	NOISE_POINTS = 500,
};

static const double RECENT_SHARE = 0.25; /* the trend is over the last two doublings of the trials */
static const double LEAST_GROWTH = 1.4;	 /* a shorter stretch of the curve says nothing of a doubling */
static const double WORTHWHILE_GAIN = 0.1;
static const double NEAR_NOISE = 1.15; /* an error within this of the noise has little left to lose */

struct trend {
	double slope, deviation; /* of log error against log trials */
};

/* By least squares, over the recent rounds. NAN if there are too few. */
static struct trend fit_trend(const struct series *series)
{
	const double last = series->points[series->count - 1].spent;
	double n = 0, x = 0, y = 0, xx = 0, xy = 0, yy = 0, first = last;

	for (size_t i = series->count; i-- && (n < LEAST_ROUNDS || series->points[i].spent >= RECENT_SHARE * last);) {
		const double across = log(series->points[i].spent), up = log(series->points[i].score.value);

		if (!isfinite(across + up))
			continue;
		first = series->points[i].spent;
		n++, x += across, y += up, xx += across * across, xy += across * up, yy += up * up;
	}
	if (n < LEAST_ROUNDS || last < LEAST_GROWTH * first)
		return (struct trend){ NAN, NAN };
	xx -= x * x / n, xy -= x * y / n, yy -= y * y / n;
	return (struct trend){ xy / xx, sqrt(fmax(yy - xy * xy / xx, 0) / (n - 2) / xx) };
}

/* The root mean square of one trial's noise, over some of the points tried. NAN if it is not known. */
static double typical_noise(const struct view *view)
{
	const struct trials *trials = view->exhibit->trials;
	const size_t width = trials->space->input_count, count = size_min(trials->rows, NOISE_POINTS);
	double *points = arena_doubles(view->exhibit->arena, count * width), sum = 0;

	if (noise_picture.obstacle(view))
		return NAN;
	for (size_t i = 0; i < count * width; i++)
		points[i] = trials->values[i / width * trials->rows / count * trials->space->count + i % width];

	const double *noise =
		model_predict(view->exhibit->model, view->output, points, count, view->exhibit->arena).noise;

	for (size_t i = 0; i < count; i++)
		sum += noise[i] * noise[i];
	return sqrt(sum / (double)count);
}

static struct outlook judge_trend(const struct view *view, const struct series *series, bool is_rate)
{
	struct arena *arena = view->exhibit->arena;
	const struct trend trend = fit_trend(series);
	const double error = series->points[series->count - 1].score.value, noise = is_rate ? NAN : typical_noise(view);
	const double gain = 1 - exp2(trend.slope), at_best = 1 - exp2(trend.slope - 2 * trend.deviation);
	const bool is_falling = gain >= WORTHWHILE_GAIN && trend.slope + 2 * trend.deviation < 0;

	if (isnan(gain))
		return (struct outlook){ "Too early to say", "The learning curve is too short to show a trend." };
	if (!is_falling && error < NEAR_NOISE * noise)
		return (struct outlook){
			"Probably not",
			arena_format(arena,
				     "The error, %.3g, is no longer clearly falling, and is near what the model takes "
				     "to be one trial's noise, %.3g.",
				     error, noise)
		};
	if (is_falling)
		return (struct outlook){
			"Yes",
			arena_format(arena, "Of late, each doubling of the trials has cut the error by about %.0f%%.",
				     100 * gain)
		};
	if (series_is_cross_validated(view->exhibit))
		return (struct outlook){ "Unclear",
					 "The score is not clearly falling, but it comes from the trials themselves, "
					 "which are chosen to be ever harder. Test trials would tell." };
	if (at_best < WORTHWHILE_GAIN)
		return (struct outlook){ "Probably not",
					 "Of late, a doubling of the trials has cut the error by less than a tenth." };
	return (struct outlook){ "Unclear",
				 "The recent scores scatter too much to show a trend. More tests would steady them." };
}

struct outlook outlook_of(const struct view *view)
{
	const struct curves curves = series_read(view->exhibit, view->output_name, "trials");
	const struct series *series = curves.series;

	if (!curves.count)
		return (struct outlook){ "Too early to say", "There are no scores yet." };
	if (!curves.measure->is_error)
		return (struct outlook){ "See the curve",
					 "The best result that can be had is not known, so go on while it improves." };
	if (series->points[series->count - 1].score.value == 0)
		return (struct outlook){ "Only for assurance",
					 "The latest round found no error; more tests would narrow its interval." };
	return judge_trend(view, series, curves.measure->is_rate);
}
