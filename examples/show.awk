# Lines up a table's columns, with its numbers cut to three digits.
BEGIN { FS = "," }

{
	fields[NR] = NF
	for (i = 1; i <= NF; i++) {
		text[NR, i] = $i ~ /^-?[0-9][-+.e0-9]*$/ ? sprintf($i * $i < 1e4 ? "%.3g" : "%.0f", $i) : $i
		if (length(text[NR, i]) > width[i])
			width[i] = length(text[NR, i])
	}
}

END {
	for (row = 1; row <= NR; row++)
		for (i = 1; i <= fields[row]; i++)
			printf i < fields[row] ? "%-" (width[i] + 2) "s" : "%s\n", text[row, i]
}
