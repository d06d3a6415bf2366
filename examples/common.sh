# shellcheck shell=bash
# Sourced by the examples' scripts. It sets `here` to the example's folder and `out` to the folder for results, which
# is the script's first argument or else under build/.
set -euo pipefail
shopt -s inherit_errexit

here=$(cd "$(dirname "$0")" && pwd)
root=${here%/examples/*}
BIN=${BIN:-bin} BUILD=${BUILD:-build}
[[ $BIN == /* ]] || BIN=$root/$BIN
[[ $BUILD == /* ]] || BUILD=$root/$BUILD
out=${1:-$BUILD/results/${here##*/}-${0##*/}}

# With no folder named, each run starts afresh. In a named one, loops resume.
[[ ${1-} ]] || rm -rf -- "$out"
mkdir -p -- "$out"

hone() {
	"$BIN/hone" "$@"
}

build() {
	[[ -x $BIN/hone && -x ${1:-$BIN/hone} ]] ||
		make -s -C "$root" BIN="${BIN#"$root/"}" BUILD="${BUILD#"$root/"}" all ${1:+"${1#"$root/"}"} >&2
}

# use_simulator NAME: sets `simulator` to that example's program.
use_simulator() {
	simulator=$BUILD/examples/$1/$1
	build "$simulator"
}

# quietly COMMAND...: shows its messages only if it fails.
quietly() {
	"$@" 2>"$out/messages" || { cat -- "$out/messages" >&2 && return 2; }
}

# tabulate PROGRAM [ARGUMENT]...: runs an awk file on CSV, where cell("name") is that column of the row.
tabulate() {
	awk -f "$root/examples/cells.awk" -f "$@"
}

# show FILE: lines a table up for a person.
show() {
	awk -f "$root/examples/show.awk" "$1"
}

# race NAME OPTION...: hone compare, into the folder NAME. Shows each method's last error and what it saves.
race() {
	quietly hone compare --dir "$out/$1" --seeds "${SEEDS:-10}" --quiet "${@:2}" >/dev/null
	printf '\n%s\n' "$1"
	tabulate "$root/examples/last-errors.awk" "$out/$1"/*/*/curve.csv | average -v geometric=1 | show -
	echo
	cut -d, -f1-3,5,8-14 "$out/$1/savings.csv" | show -
}

# average [-v geometric=1] [FILE]: see average.awk.
average() {
	awk -f "$root/examples/average.awk" "$@"
}
