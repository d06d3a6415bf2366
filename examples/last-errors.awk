# Reads the files METHOD/SEED/curve.csv of a comparison, and gives each run's last trials, cost and errors.
FNR == 2 { runs[++count] = FILENAME }

{ last[count] = $0 }

END {
	print "method,figure,seed,mean"
	for (name in at)
		names[at[name]] = name
	for (column = 1; column in names; column++) {
		for (run = 1; names[column] ~ /^(trials|cost|.*_rmse)$/ && run <= count; run++) {
			$0 = last[run]
			print method_of(runs[run]), names[column], run, $column
		}
	}
}
