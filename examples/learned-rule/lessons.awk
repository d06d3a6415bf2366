# Reads a run's curve.csv and then its picks, each in a file ROUND.csv, and gives each pick the gain that followed it:
# by how much the logarithm of the report's objective fell, which is the mean squared error times the mean cost.
BEGIN {
	fading = 0.9 # of a pick's weight with each round, since what pays changes as the model learns
	print "doubt,noise,price,gain,recency"
}

"height_rmse" in at {
	latest = cell("round")
	objective[latest] = log(cell("height_rmse") ^ 2 * cell("cost") / cell("trials"))
	next
}

{
	round = FILENAME
	gsub(/.*\/|\.csv$/, "", round)
	if (round in objective)
		print cell("doubt"), cell("noise"), cell("price"), objective[round - 1] - objective[round], fading ^ (latest - round)
}
