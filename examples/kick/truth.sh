# shellcheck shell=bash disable=SC2154 # common.sh sets the variables
# Sets `truth` to the mean of RUNS kicks at each point of a 13 by 13 grid. It is kept until the simulator changes.
use_simulator kick
runs=${RUNS:-100}
truth=$BUILD/results/kick-truth-$runs-$(cksum <"$here/kick.c" | cut -d ' ' -f 1).csv

if [[ ! -e $truth ]]; then
	echo "Kicking $runs times from each point of the grid..." >&2
	mkdir -p -- "${truth%/*}"
	hone sample --space "$here/space.csv" -n 169 --design grid |
		hone trial --repeat "$runs" --seed 1000 --stream -- "$simulator" |
		tabulate "$here/grid-mean.awk" >"$truth.new"
	mv -- "$truth.new" "$truth"
fi
