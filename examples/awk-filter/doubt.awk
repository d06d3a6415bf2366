# In place of hone filter: the HONE_COUNT candidates that the model doubts most, none within `gap` of another.
BEGIN {
	FS = ","
	gap = 0.4
}

NR == 1 {
	for (i = 1; i <= NF; i++)
		at[$i] = i
	print
	next
}

{
	row[NR] = $0
	x[NR] = $at["x"]
	y[NR] = $at["y"]
	doubt[NR] = $at["height_sd"] + 0
}

END {
	for (picked = 0; picked < ENVIRON["HONE_COUNT"] + 0; picked++) {
		best = 0
		for (i = 2; i <= NR; i++)
			if (i in doubt && (!best || doubt[i] > doubt[best]))
				best = i
		if (!best)
			break
		print row[best]
		for (i = 2; i <= NR; i++)
			if ((x[i] - x[best]) ^ 2 + (y[i] - y[best]) ^ 2 < gap ^ 2)
				delete doubt[i]
	}
}
