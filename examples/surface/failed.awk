# Reads the files METHOD/SEED/curve.csv of a comparison: of the trials after the first design, the share that failed.
FNR == 2 {
	runs[++count] = FILENAME
	design = cell("trials")
	design_failed = cell("failed")
}

FNR > 2 { percent[count] = 100 * (cell("failed") - design_failed) / (cell("trials") - design) }

END {
	print "method,seed,failed_percent"
	for (run = 1; run <= count; run++)
		print method_of(runs[run]), run, percent[run]
}
