# shellcheck shell=bash
# Small spaces and tables for the tests of train, predict, filter and errormap.

# space ROW...: writes space.csv.
space() {
	printf '%s\n' name,role,type,min,max,levels "$@" >space.csv
}

# A space of x and z from 0 to 1 and the output y, and any further rows.
square() {
	space x,input,real,0,1, z,input,real,0,1, y,output,real,,, "$@"
}

# points COUNT [SEED] [OPTION]...
points() {
	hone sample --space space.csv -n "$1" --seed "${2:-1}" "${@:3}"
}

# each PROGRAM: runs awk on each row, with its columns as variables. noise() is about standard normal, and the same in
# every awk.
each() {
	local header
	IFS= read -r header
	{ echo "$header" && cat; } | awk -F, -v OFS=, -v CONVFMT=%.12g -v OFMT=%.12g "
		function abs(a) { return a < 0 ? -a : a }
		function chance() { return (state = (state ? state : 12345) * 16807 % 2147483647) / 2147483647 }
		function noise() { return 2 * (chance() + chance() + chance() - 1.5) }
		NR == 1 { ${2:-}; next }
		{ $(tr , '\n' <<<"$header" | awk '/^[A-Za-z_][A-Za-z_0-9]*$/ { printf "%s = $%d; ", $0, NR }') } $1"
}

# measure NAMES VALUES: adds columns, from awk expressions.
measure() {
	each "{ print \$0, $2 }" "print \$0, \"$1\""
}

# mean EXPRESSION: over the rows on stdin.
mean() {
	each "{ sum += ($1) } END { print sum / (NR - 1) }"
}

# train [OPTION]...: from stdin to model.csv.
train() {
	hone train --space space.csv --quiet --seed 1 "$@" >model.csv
}

predict() {
	hone predict --model model.csv "$@"
}

# pick COUNT [OPTION]...
pick() {
	hone filter --model model.csv --seed 1 -n "$@"
}

# distinct [FILE]: how many different rows stand below the header.
distinct() {
	tail -n +2 "$@" | sort -u | wc -l
}
