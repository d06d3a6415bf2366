/*
 * A small robot kicks a ball, on the rigid-body physics of ODE. It stands on one stiff leg, leans from that ankle
 * towards a ball that is far away, and swings the other leg from hip and knee. The ankle can hold only what the foot
 * can bear, so a robot that leans too far falls. Units are SI; x is forward, y left and z up; the kicking hip is above
 * the origin while the robot is upright.
 */
#include "../simulator.h"

#include <math.h>
#include <ode/ode.h>

static const double GRAVITY = 9.81, STEP = 0.002;
static const double WIND_UP_SECONDS = 0.2, SWING_SECONDS = 0.3, RECOVERY_SECONDS = 0.4;

static const double HIP_HEIGHT = 0.5, THIGH_LENGTH = 0.22, SHIN_LENGTH = 0.22, TOE_RADIUS = 0.045, TOE_AHEAD = 0.04;
static const double TRUNK_MASS = 9, THIGH_MASS = 0.7, SHIN_MASS = 0.6, LIMB_RADIUS = 0.03;
static const double BALL_RADIUS = 0.075, BALL_MASS = 0.2, ROLLING_DRAG = 0.7 /* m/s^2 */;
static const double FRICTION = 0.5, BOUNCE = 0.6;

/* The kick engine: the ball is best met this far ahead of the hip. Hip and ankle share the way to the side. */
static const double BEST_REACH = 0.18, HIP_SHARE = 0.5, ANKLE_SHARE = 0.25;
static const double HIP_BACK = -0.35, HIP_THROUGH = 0.8, KNEE_BACK = -1.0, HIP_ROLL_RANGE = 0.25;

static const double SERVO_GAIN = 40 /* 1/s */, SERVO_TOP_SPEED = 7, LEG_TORQUE = 10, ANKLE_TORQUE = 8;
static const double AIM_NOISE = 0.01 /* radians */, STRENGTH_NOISE = 0.04;

static const double FALLEN_TILT = 0.15 /* radians, after the recovery */, FALL_COST = 10;

/* Drives one axis of a joint, with this trial's own errors. */
struct servo {
	dJointID joint;
	int speed_parameter;
	double aim_error, top_speed;
};

struct scene {
	dWorldID world;
	dJointGroupID contacts;
	dBodyID ball;
	dGeomID ground, ball_shape, toe;
	dJointID ankle, hip, knee;
	struct servo ankle_roll, ankle_pitch, hip_roll, hip_pitch, knee_pitch;
};

static void set_parameter(dJointID joint, int parameter, double value)
{
	if (dJointGetType(joint) == dJointTypeHinge)
		dJointSetHingeParam(joint, parameter, value);
	else
		dJointSetUniversalParam(joint, parameter, value);
}

static struct servo servo_create(dJointID joint, int group, double torque, struct random *noise)
{
	const double strength = 1 + STRENGTH_NOISE * random_normal(noise);

	set_parameter(joint, group + dParamFMax, strength * torque);
	return (struct servo){ joint, group + dParamVel, AIM_NOISE * random_normal(noise), strength * SERVO_TOP_SPEED };
}

static void servo_drive(const struct servo *servo, double angle, double target)
{
	const double speed =
		clamp(SERVO_GAIN * (target + servo->aim_error - angle), -servo->top_speed, servo->top_speed);

	set_parameter(servo->joint, servo->speed_parameter, speed);
}

/* An upright cylinder whose middle is at this height. */
static dBodyID add_limb(dWorldID world, double mass, double radius, double length, double height)
{
	dBodyID limb = dBodyCreate(world);
	dMass inertia;

	dMassSetCylinderTotal(&inertia, mass, 3, radius, length);
	dBodySetMass(limb, &inertia);
	dBodySetPosition(limb, 0, 0, height);
	return limb;
}

/* Positive angles take the second body's lower end to the left (axis 1) and forward (axis 2). */
static dJointID add_universal(dWorldID world, dBodyID first, dBodyID second, double height)
{
	dJointID joint = dJointCreateUniversal(world, NULL);

	dJointAttach(joint, first, second);
	dJointSetUniversalAnchor(joint, 0, 0, height);
	dJointSetUniversalAxis1(joint, -1, 0, 0);
	dJointSetUniversalAxis2(joint, 0, 1, 0);
	return joint;
}

/* Turns an upright body about the ankle, so that the hip moves by about (forward, left). */
static void lean(dBodyID body, double forward, double left)
{
	const double height = dBodyGetPosition(body)[2];
	dMatrix3 turn;

	dRFromAxisAndAngle(turn, -left, forward, 0, asin(fmin(hypot(forward, left) / HIP_HEIGHT, 1)));
	dBodySetRotation(body, turn);
	dBodySetPosition(body, turn[2] * height, turn[6] * height, turn[10] * height);
}

static void add_robot(struct scene *scene, double forward, double left, struct random *noise)
{
	const double knee_height = HIP_HEIGHT - THIGH_LENGTH;
	dBodyID trunk = add_limb(scene->world, TRUNK_MASS, 4 * LIMB_RADIUS, 1.8 * HIP_HEIGHT, HIP_HEIGHT);
	dBodyID thigh = add_limb(scene->world, THIGH_MASS, LIMB_RADIUS, THIGH_LENGTH, HIP_HEIGHT - THIGH_LENGTH / 2);
	dBodyID shin = add_limb(scene->world, SHIN_MASS, LIMB_RADIUS, SHIN_LENGTH, knee_height - SHIN_LENGTH / 2);

	scene->toe = dCreateSphere(NULL, TOE_RADIUS);
	dGeomSetBody(scene->toe, shin);
	dGeomSetOffsetPosition(scene->toe, TOE_AHEAD, 0, -SHIN_LENGTH / 2);
	scene->hip = add_universal(scene->world, trunk, thigh, HIP_HEIGHT);
	scene->knee = dJointCreateHinge(scene->world, NULL);
	dJointAttach(scene->knee, shin, thigh);
	dJointSetHingeAnchor(scene->knee, 0, 0, knee_height);
	dJointSetHingeAxis(scene->knee, 0, -1, 0);
	lean(trunk, forward, left);
	lean(thigh, forward, left);
	lean(shin, forward, left);
	scene->ankle = add_universal(scene->world, trunk, NULL, 0);
	scene->ankle_pitch = servo_create(scene->ankle, dParamGroup2, ANKLE_TORQUE, noise);
	scene->ankle_roll = servo_create(scene->ankle, dParamGroup1, ANKLE_TORQUE, noise);
	scene->hip_pitch = servo_create(scene->hip, dParamGroup2, LEG_TORQUE, noise);
	scene->hip_roll = servo_create(scene->hip, dParamGroup1, LEG_TORQUE, noise);
	scene->knee_pitch = servo_create(scene->knee, dParamGroup1, LEG_TORQUE, noise);
}

static void add_ball(struct scene *scene, double x, double y)
{
	dMass inertia;

	scene->ball = dBodyCreate(scene->world);
	dMassSetSphereTotal(&inertia, BALL_MASS, BALL_RADIUS);
	dBodySetMass(scene->ball, &inertia);
	dBodySetPosition(scene->ball, x, y, BALL_RADIUS);
	scene->ball_shape = dCreateSphere(NULL, BALL_RADIUS);
	dGeomSetBody(scene->ball_shape, scene->ball);
	scene->ground = dCreatePlane(NULL, 0, 0, 1, 0);
}

static void touch_ball(const struct scene *scene, dGeomID other)
{
	dContact contact = { .surface = { .mode = dContactBounce | dContactApprox1,
					  .mu = FRICTION,
					  .bounce = BOUNCE,
					  .bounce_vel = 0.1 } };

	if (dCollide(scene->ball_shape, other, 1, &contact.geom, sizeof(contact)))
		dJointAttach(dJointCreateContact(scene->world, scene->contacts, &contact), scene->ball,
			     dGeomGetBody(other));
}

static void hold_pose(const struct scene *scene, double seconds, double hip_pitch, double hip_roll, double knee)
{
	for (long step = 0; step < lround(seconds / STEP); step++) {
		servo_drive(&scene->ankle_pitch, dJointGetUniversalAngle2(scene->ankle), 0);
		servo_drive(&scene->ankle_roll, dJointGetUniversalAngle1(scene->ankle), 0);
		servo_drive(&scene->hip_pitch, dJointGetUniversalAngle2(scene->hip), hip_pitch);
		servo_drive(&scene->hip_roll, dJointGetUniversalAngle1(scene->hip), hip_roll);
		servo_drive(&scene->knee_pitch, dJointGetHingeAngle(scene->knee), knee);
		touch_ball(scene, scene->ground);
		touch_ball(scene, scene->toe);
		dWorldStep(scene->world, STEP);
		dJointGroupEmpty(scene->contacts);
	}
}

/* Where the ball stops. Skids and bounces keep its angular momentum about the ground, which fixes its rolling speed. */
static void measure(const struct scene *scene, const double *start, double *distance, double *angle)
{
	const dReal *position = dBodyGetPosition(scene->ball), *velocity = dBodyGetLinearVel(scene->ball);
	const dReal *spin = dBodyGetAngularVel(scene->ball);
	const double forward = (5 * velocity[0] + 2 * BALL_RADIUS * spin[1]) / 7;
	const double left = (5 * velocity[1] - 2 * BALL_RADIUS * spin[0]) / 7;
	const double half_time = hypot(forward, left) / ROLLING_DRAG / 2;
	const double x = position[0] - start[0] + forward * half_time, y = position[1] - start[1] + left * half_time;

	*distance = hypot(x, y);
	*angle = *distance > BALL_RADIUS / 100 ? atan2(y, x) * 180 / M_PI : 0;
}

static void kick(const double *ball, struct random *noise, double *results)
{
	const double forward = fmax(ball[0] - BEST_REACH, 0), left = ANKLE_SHARE * ball[1];
	/* The lean tilts the hanging leg away from the ball, which the hip makes up for. */
	const double pitch = forward / HIP_HEIGHT,
		     roll = clamp((left + HIP_SHARE * ball[1]) / HIP_HEIGHT, -HIP_ROLL_RANGE, HIP_ROLL_RANGE);
	struct scene scene = { .world = dWorldCreate(), .contacts = dJointGroupCreate(0) };

	dWorldSetGravity(scene.world, 0, 0, -GRAVITY);
	add_robot(&scene, forward, left, noise);
	add_ball(&scene, ball[0], ball[1]);
	hold_pose(&scene, WIND_UP_SECONDS, pitch + HIP_BACK, roll, KNEE_BACK);
	hold_pose(&scene, SWING_SECONDS, pitch + HIP_THROUGH, roll, 0);
	measure(&scene, ball, &results[0], &results[1]);
	hold_pose(&scene, RECOVERY_SECONDS, 0, 0, 0);

	const double tilt = hypot(dJointGetUniversalAngle1(scene.ankle), dJointGetUniversalAngle2(scene.ankle));

	results[2] = tilt > FALLEN_TILT ? FALL_COST : 1;
	dGeomDestroy(scene.toe);
	dGeomDestroy(scene.ball_shape);
	dGeomDestroy(scene.ground);
	dJointGroupDestroy(scene.contacts);
	dWorldDestroy(scene.world);
}

int main(void)
{
	dInitODE();

	const int status = simulator_serve(&(struct simulator){
		.inputs = { "ball_x", "ball_y" }, .results = { "distance", "angle", "wear" }, .run = kick });

	dCloseODE();
	return status;
}
