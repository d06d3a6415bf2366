# Repeats each situation with a wait in each of the 54 ticks that the space allows.
BEGIN { print "car_x,car_y,ball_speed,ball_heading,wait" }

{
	for (tick = 0; tick < 54; tick++)
		print cell("car_x"), cell("car_y"), cell("ball_speed"), cell("ball_heading"), (tick + 0.5) / 60
}
