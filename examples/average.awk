# Averages the rows LABEL,...,seed,VALUE over the seeds, giving LABEL,...,VALUE,low,high with a 95% interval.
# Errors vary by factors, so take their geometric mean: -v geometric=1.
function restore(value) {
	return geometric ? exp(value) : value
}

# Student's t at 97.5%, by its expansion in 1 / freedom: good to 1% from 3 up.
function student(freedom) {
	return 1.96 + 2.372 / freedom + 2.823 / freedom ^ 2 + 2.556 / freedom ^ 3
}

BEGIN { FS = OFS = "," }

{
	label = $0
	sub(/,[^,]*,[^,]*$/, "", label)
}

NR == 1 {
	print label, $NF, "low", "high"
	next
}

{
	if (!count[label]++)
		order[++labels] = label
	value = geometric ? log($NF) : $NF
	sum[label] += value
	squares[label] += value ^ 2
}

END {
	for (i = 1; i <= labels; i++) {
		n = count[order[i]]
		mean = sum[order[i]] / n
		variance = squares[order[i]] / n - mean ^ 2
		reach = n > 1 && variance > 0 ? student(n - 1) * sqrt(variance / (n - 1)) : 0
		print order[i], restore(mean), (n > 1 ? restore(mean - reach) : ""), (n > 1 ? restore(mean + reach) : "")
	}
}
