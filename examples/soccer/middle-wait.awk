# Gives each situation the mean of the waits that scored in it.
{
	situation = cell("car_x") "," cell("car_y") "," cell("ball_speed") "," cell("ball_heading")
	if (!(situation in goals))
		order[++count] = situation
	goals[situation] += cell("goal")
	waits[situation] += cell("goal") * cell("wait")
}

END {
	print "car_x,car_y,ball_speed,ball_heading,wait"
	for (i = 1; i <= count; i++)
		print order[i], goals[order[i]] ? waits[order[i]] / goals[order[i]] : 0
}
