# shellcheck shell=bash disable=SC2154 # common.sh sets the variables
# Sets `truth` to the mean kick at each point of a 13 by 13 grid. It is kept until the simulator is built again.
use_simulator kick
runs=${RUNS:-100}
truth=$BUILD/results/kick-truth-$runs.csv

if [[ ! $truth -nt $simulator ]]; then
	echo "Kicking $runs times from each point of the grid..." >&2
	mkdir -p -- "${truth%/*}"
	hone sample --space "$here/space.csv" -n 169 --design grid |
		hone trial --repeat "$runs" --seed 1000 --stream -- "$simulator" |
		awk -F, -f "$here/grid-mean.awk" >"$truth.new"
	mv -- "$truth.new" "$truth"
fi
