# The mean of each result over the runs at one point, and the standard deviation of one run.
function mean(name) {
	return sum[point, name] / runs[point]
}

function scatter(name) {
	return sqrt(squares[point, name] / runs[point] - mean(name) ^ 2 + 1e-12)
}

BEGIN { OFS = "," }

NR == 1 {
	for (i = 1; i <= NF; i++)
		at[$i] = i
	next
}

{
	point = $at["ball_x"] "," $at["ball_y"]
	if (!runs[point]++)
		order[++points] = point
	for (name in at) {
		sum[point, name] += $at[name]
		squares[point, name] += $at[name] ^ 2
	}
}

END {
	print "ball_x,ball_y,distance,angle,wear,distance_scatter,angle_scatter"
	for (i = 1; i <= points; i++) {
		point = order[i]
		print point, mean("distance"), mean("angle"), mean("wear"), scatter("distance"), scatter("angle")
	}
}
