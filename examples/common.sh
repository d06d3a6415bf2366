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

seeds() {
	seq "${SEEDS:-10}"
}

# unexplained MODEL TRUTH: the mean squared error as a share of the variance, averaged over the outputs.
unexplained() {
	hone test --model "$1" --summary "$2" | awk -F, '$2 == "r2" { sum += 1 - $3; n++ } END { print sum / n }'
}

# average [-v geometric=1] [FILE]: see average.awk.
average() {
	awk -f "$root/examples/average.awk" "$@"
}

# Shows a table to a person.
show() {
	awk -F, '{ for (i = 1; i <= NF; i++) printf(NR > 1 && $i == $i + 0 ? "%-14.4g" : i == 1 ? "%-24s" : "%-14s", $i)
		print "" }' "$@"
}
