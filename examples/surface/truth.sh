# shellcheck shell=bash disable=SC2154 # common.sh sets the variables
use_simulator surface

# truth VARIANT FILE: writes its heights at 1,024 evenly spread points, for runs to be scored on.
truth() {
	hone sample --space "$root/examples/surface/space.csv" -n 1024 --design sobol --seed 1000 |
		hone trial --seed 1000 --stream -- "$simulator" "$1" | cut -d, -f1-3 | grep -v ',$' >"$2"
}
