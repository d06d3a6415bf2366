# Prints LABEL,KIND,PERCENT: the goals in all situations, and in the outer quarters of the ball's speed and of how far
# the car stands to the side. Set label.
function count(kind, applies) {
	shots[kind] += applies
	goals[kind] += applies * cell("goal")
}

{
	count("all", 1)
	count("slow", cell("ball_speed") < 127.5)
	count("fast", cell("ball_speed") > 162.5)
	count("middle", cell("car_x") ^ 2 < 5 ^ 2)
	count("wide", cell("car_x") ^ 2 > 15 ^ 2)
}

END {
	for (i = split("wide middle fast slow all", kinds, " "); i; i--)
		print label, kinds[i], 100 * goals[kinds[i]] / shots[kinds[i]]
}
