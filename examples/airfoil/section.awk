# The outline of a NACA four-digit section, from the trailing edge over the top and back, for XFOIL's LOAD.
# XFOIL's own NACA command takes only whole percents. Set camber and thickness, in percent of the chord.
function half_thickness(x) {
	return thickness / 20 * (0.2969 * sqrt(x) + x * (-0.126 + x * (-0.3516 + x * (0.2843 - 0.1015 * x))))
}

# Two parabolas that meet at the crest.
function mean_line(x) {
	return camber / 100 * (1 - ((x - crest) / (x < crest ? crest : 1 - crest)) ^ 2)
}

BEGIN {
	crest = 0.4
	points = 200
	pi = atan2(0, -1)
	print "naca"
	for (i = 0; i <= points; i++) {
		x = cos(pi * i / points) ^ 2
		printf "%.8f %.8f\n", x, mean_line(x) + (2 * i < points ? 1 : -1) * half_thickness(x)
	}
}
