/*
 * Shooting a moving ball, after Stone and Veloso. The ball rolls along +x between a car and the goal. The car faces the
 * origin, waits, and then drives straight ahead at full power. Lengths are in the paper's units, times in seconds.
 */
#include "../simulator.h"

#include <complex.h>
#include <math.h>

/* From the authors' case study. */
static const double TICK = 1.0 / 60, BALL_RADIUS = 5, BALL_DRAG = 30, CAR_LENGTH = 40, CAR_WIDTH = 20;

/* Not given there; set so that random timing scores as often as theirs did, and wide shots are harder. */
static const double BALL_START_X = -115, CAR_HOME_Y = -100;
static const double GOAL_X = 21, GOAL_Y = 70, GOAL_WIDTH = 38;
static const double CAR_ACCELERATION = 800, CAR_TOP_SPEED = 240, RESTITUTION = 0.8, LONGEST_PLAY = 4;

/* Standard deviations of what the sensors report: the true situation differs from the inputs by this much. */
static const double POSITION_NOISE = 1, SPEED_NOISE = 0.5, HEADING_NOISE = 0.5 * M_PI / 180;

struct ball {
	double complex position, velocity;
};

struct car {
	double complex position, facing;
	double speed;
};

static double dot(double complex a, double complex b)
{
	return creal(a) * creal(b) + cimag(a) * cimag(b);
}

static double length(double complex a)
{
	return sqrt(dot(a, a));
}

static double complex blur(double complex position, struct random *noise)
{
	const double across = random_normal(noise), along = random_normal(noise);

	return position + POSITION_NOISE * (across + along * I);
}

/* The car is far heavier than the ball, and the contact has no friction. */
static void collide(struct ball *ball, const struct car *car)
{
	const double complex local = (ball->position - car->position) * conj(car->facing);
	const double complex nearest = clamp(creal(local), -CAR_LENGTH / 2, CAR_LENGTH / 2) +
				       clamp(cimag(local), -CAR_WIDTH / 2, CAR_WIDTH / 2) * I;
	const double gap = length(local - nearest);

	if (gap >= BALL_RADIUS || gap == 0)
		return;

	const double complex normal = (local - nearest) / gap * car->facing;
	const double closing = dot(car->speed * car->facing - ball->velocity, normal);

	ball->position += (BALL_RADIUS - gap) * normal;
	ball->velocity += (1 + RESTITUTION) * fmax(closing, 0) * normal;
}

static void roll(struct ball *ball)
{
	const double speed = length(ball->velocity);

	ball->position += TICK * ball->velocity;
	ball->velocity *= speed > BALL_DRAG * TICK ? 1 - BALL_DRAG * TICK / speed : 0;
}

static bool scores(struct ball ball, struct car car, double wait)
{
	for (int tick = 0; cimag(ball.position) < GOAL_Y; tick++) {
		if (tick * TICK > LONGEST_PLAY)
			return false;
		if (tick * TICK >= wait)
			car.speed = fmin(car.speed + CAR_ACCELERATION * TICK, CAR_TOP_SPEED);
		car.position += TICK * car.speed * car.facing;
		roll(&ball);
		collide(&ball, &car);
	}

	const double past_line = cimag(ball.position) - GOAL_Y;
	const double crossing = creal(ball.position) - past_line * creal(ball.velocity) / cimag(ball.velocity);

	return fabs(crossing - GOAL_X) <= GOAL_WIDTH / 2;
}

static void shoot(const double *inputs, struct random *noise, double *results)
{
	const double complex seen_start = inputs[0] + (CAR_HOME_Y + inputs[1]) * I;
	const double speed = inputs[2] + SPEED_NOISE * random_normal(noise);
	const double heading = inputs[3] * M_PI / 180 + HEADING_NOISE * random_normal(noise);
	const struct ball ball = { blur(BALL_START_X, noise), speed * cexp(heading * I) };
	const struct car car = { blur(seen_start, noise), -seen_start / length(seen_start), 0 };

	results[0] = scores(ball, car, inputs[4]);
}

int main(void)
{
	return simulator_serve(
		&(struct simulator){ .inputs = { "car_x", "car_y", "ball_speed", "ball_heading", "wait" },
				     .results = { "goal" },
				     .run = shoot });
}
