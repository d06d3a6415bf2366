# Goes before another awk program. It takes each file's header, so that cell("name") is that column of the row.
function cell(name) {
	return $at[name]
}

# Of a comparison's file METHOD/SEED/curve.csv.
function method_of(file,    parts, count) {
	count = split(file, parts, "/")
	return parts[count - 2]
}

BEGIN { FS = OFS = "," }

FNR == 1 {
	split("", at)
	for (field = 1; field <= NF; field++)
		at[$field] = field
	next
}
