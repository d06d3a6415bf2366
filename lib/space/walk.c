#include "space/walk.h"

enum {
	SWEEPS = 10,	 /* in a mixture of ten parts, one point then says next to nothing of the next */
	MAX_SHRINKS = 40 /* by then the move would be too small to matter */
};

static bool is_inside(const double *from, const double *slopes, double distance)
{
	const double a = from[0] + slopes[0] * distance, b = from[1] + slopes[1] * distance;

	return a >= 0 && a <= 1 && b >= 0 && b <= 1;
}

/* Neal's slice sampling, along a line on which two inputs change: by themselves, or one in exchange for the other. */
static void slide(const struct space *space, struct constraints *constraints, struct random *random,
		  const size_t inputs[2], double *point)
{
	const struct variable *a = &space->variables[inputs[0]], *b = &space->variables[inputs[1]];
	const double before[] = { point[inputs[0]], point[inputs[1]] };
	const double from[] = { variable_position(a, before[0]), variable_position(b, before[1]) };
	const double slopes[] = { 1, inputs[0] == inputs[1] ? 1 : -1 };
	double low = -random_uniform(random), high = low + 1;

	for (int i = 0; i < MAX_SHRINKS; i++) {
		const double distance = low + (high - low) * random_uniform(random);

		point[inputs[0]] = variable_at(a, from[0] + slopes[0] * distance);
		point[inputs[1]] = variable_at(b, from[1] + slopes[1] * distance);
		if (is_inside(from, slopes, distance) && constraints_allow(constraints, point))
			return;
		*(distance < 0 ? &low : &high) = distance;
	}
	point[inputs[0]] = before[0];
	point[inputs[1]] = before[1];
}

void walk_on(const struct space *space, struct constraints *constraints, struct random *random, double *point)
{
	for (size_t step = 0; step < SWEEPS * space->input_count; step++) {
		const size_t first = step % space->input_count;
		const bool alone = random_below(random, 2);
		const size_t inputs[] = { first, alone ? first : random_below(random, space->input_count) };

		slide(space, constraints, random, inputs, point);
	}
}
