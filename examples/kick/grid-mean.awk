# The mean of each result over the runs at one point, and the standard deviation of one run.
function mean(name) {
	return sum[point, name] / runs[point]
}

function scatter(name) {
	return sqrt(squares[point, name] / runs[point] - mean(name) ^ 2 + 1e-12)
}

{
	point = cell("ball_x") "," cell("ball_y")
	if (!runs[point]++)
		order[++points] = point
	for (name in at) {
		sum[point, name] += cell(name)
		squares[point, name] += cell(name) ^ 2
	}
}

END {
	print "ball_x,ball_y,distance,angle,wear,distance_scatter,angle_scatter"
	for (i = 1; i <= points; i++) {
		point = order[i]
		print point, mean("distance"), mean("angle"), mean("wear"), scatter("distance"), scatter("angle")
	}
}
