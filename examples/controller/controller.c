/*
 * A shooter's controller: for each situation on stdin, it decides how long to wait before it drives at the ball.
 *
 *     cc controller.c $(pkg-config --cflags --libs hone) -o controller
 */
#include <hone.h>

#include <stdio.h>
#include <stdlib.h>
#include <time.h>

enum {
	CAR_X,
	CAR_Y,
	BALL_SPEED,
	BALL_HEADING,
	WAIT,
	POINT_SIZE
};

static const char *const names[POINT_SIZE] = { "car_x", "car_y", "ball_speed", "ball_heading", "wait" };

static bool has_our_inputs(const struct hone_model *model)
{
	for (int i = 0; i < POINT_SIZE; i++)
		if (hone_input_index(model, names[i]) != i)
			return false;
	return hone_point_size(model) == POINT_SIZE;
}

/* In place of sensors: a line that starts with the four inputs. */
static bool sense(double *point)
{
	char line[256], *next = line;

	if (!fgets(line, sizeof(line), stdin))
		return false;
	for (int i = 0; i < WAIT; i++)
		point[i] = strtod(next + (*next == ','), &next);
	return true;
}

static double busy_milliseconds(void)
{
	struct timespec now;

	clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
	return 1e3 * (double)now.tv_sec + 1e-6 * (double)now.tv_nsec;
}

static void control(struct hone_policy *policy, struct hone_predictor *goal)
{
	double point[POINT_SIZE] = { 0 }, total = 0, slowest = 0;
	int shots = 0;

	puts("car_x,car_y,ball_speed,ball_heading,wait,goal_prob");
	for (; sense(point); shots++) {
		const double start = busy_milliseconds();

		if (hone_choose(policy, point) == HONE_NO_ACTION)
			continue;

		const double took = busy_milliseconds() - start;

		for (int i = 0; i < POINT_SIZE; i++)
			printf("%.17g,", point[i]);
		printf("%.17g\n", hone_predict(goal, point).chances[1]);
		fflush(stdout);
		total += took;
		slowest = took > slowest ? took : slowest;
	}
	if (shots)
		fprintf(stderr, "A choice took %.2f ms, and at most %.2f ms; a 60 Hz tick has 16.67 ms.\n",
			total / shots, slowest);
}

int main(int argc, char **argv)
{
	struct hone_error error = { "give a model of examples/soccer/space.csv" };
	struct hone_model *model = argc == 2 ? hone_model_load(argv[1], &error) : NULL;
	struct hone_policy *policy =
		model && has_our_inputs(model) ? hone_policy_create(model, HONE_MAXIMIZE, "goal", &error) : NULL;
	struct hone_predictor *goal = policy ? hone_predictor_create(model, "goal", &error) : NULL;
	const int status = goal ? 0 : 2;

	if (goal)
		control(policy, goal);
	else
		fprintf(stderr, "controller: %s\n", error.message);
	hone_predictor_free(goal);
	hone_policy_free(policy);
	hone_model_free(model);
	return status;
}
