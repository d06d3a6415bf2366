# Reads the files METHOD/SEED/curve.csv of a comparison, those of random first. For gnuplot it prints a block for each
# method: the trials, then the means over the seeds of the squared error and of a trial's cost, then those of random.
function error(method) {
	return exp(log_errors[method, trials] / runs[method, trials])
}

function cost(method) {
	return costs[method, trials] / runs[method, trials]
}

{
	method = method_of(FILENAME)
	trials = cell("trials")
	if (method != methods[count])
		methods[++count] = method
	if (trials > most)
		most = trials
	runs[method, trials]++
	log_errors[method, trials] += 2 * log(cell("height_rmse"))
	costs[method, trials] += cell("cost") / trials
}

END {
	OFS = " "
	for (i = 1; i <= count; i++) {
		for (trials = 1; trials <= most; trials++)
			if ((methods[i], trials) in runs)
				print trials, error(methods[i]), cost(methods[i]), error("random"), cost("random")
		print "\n"
	}
}
