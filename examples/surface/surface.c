/* A peak and two ridges on the square from -1 to 1, with a cost for each trial. The argument picks the variant. */
#include "../simulator.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

static const double CHEAP = 1, DEAR = 10;

static double bump(double distance, double width)
{
	return exp(-distance * distance / (width * width));
}

/* The ridges cross beside the peak, and sink towards the border. */
static double height(double x, double y)
{
	const double ridges = bump(y - 0.4 * x + 0.25, 0.25) + bump(x + 0.3 * y + 0.3, 0.25);

	return bump(hypot(x - 0.25, y - 0.3), 0.3) + 0.5 * ridges * bump(hypot(x, y), 0.8);
}

/* The cheap square in the middle is half of the area, so the mean cost is 5.5. */
static void border(const double *point, struct random *noise, double *results)
{
	(void)noise;
	results[0] = height(point[0], point[1]);
	results[1] = fmax(fabs(point[0]), fabs(point[1])) < M_SQRT1_2 ? CHEAP : DEAR;
}

static void circles(const double *point, struct random *noise, double *results)
{
	static const double centres[][2] = { { -0.5, 0.5 }, { 0.55, 0.45 }, { 0, -0.55 } }, radius = 0.4;

	border(point, noise, results);
	results[1] = CHEAP;
	for (size_t i = 0; i < COUNT_OF(centres); i++)
		if (hypot(point[0] - centres[i][0], point[1] - centres[i][1]) < radius)
			results[1] = DEAR;
}

/* The border is dear, and one corner scatters by half the height of the peak. */
static void noisy_border(const double *point, struct random *noise, double *results)
{
	const double scatter = 0.01 + 0.5 * bump(hypot(point[0] - 0.9, point[1] + 0.9), 0.6);

	border(point, noise, results);
	results[0] += scatter * random_normal(noise);
}

static void noisy(const double *point, struct random *noise, double *results)
{
	noisy_border(point, noise, results);
	results[1] = CHEAP;
}

/* Every trial costs the same, and fails in a quarter circle about one corner that covers a third of the square. */
static void fragile(const double *point, struct random *noise, double *results)
{
	const bool fails = hypot(point[0] + 1, point[1] - 1) < sqrt(16 / (3 * M_PI));

	(void)noise;
	results[0] = fails ? NAN : height(point[0], point[1]);
	results[1] = CHEAP;
}

int main(int argc, char **argv)
{
	static const struct {
		const char *name;
		void (*run)(const double *point, struct random *noise, double *results);
	} variants[] = { { "border", border },
			 { "circles", circles },
			 { "noisy", noisy },
			 { "noisy-border", noisy_border },
			 { "fragile", fragile } };

	for (size_t i = 0; argc == 2 && i < COUNT_OF(variants); i++)
		if (strcmp(argv[1], variants[i].name) == 0)
			return simulator_serve(&(struct simulator){
				.inputs = { "x", "y" }, .results = { "height", "cost" }, .run = variants[i].run });
	(void)fputs("usage: surface border|circles|noisy|noisy-border|fragile < points.csv\n", stderr);
	return 2;
}
