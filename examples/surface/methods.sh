# shellcheck shell=bash disable=SC2154 # common.sh sets the variables
# The methods that are set side by side on the surface, and the noiseless points that score them.
use_simulator surface

# The report's methods use its five nets. Those with no --learner use hone's default.
declare -A methods=(
	[random]='--method passive'
	[variance]='--by variance'
	[variance-noise]='--by variance-noise'
	[cost-blind]='--cost-weight 0'
	[hone]=''
	[nets-random]='--learner backprop --method passive'
	[nets-variance]='--learner backprop --by variance'
	[nets-cost]='--learner backprop --by variance-cost'
	[nets-noise]='--learner backprop --by variance-noise'
)

hone sample --space "$here/space.csv" -n 2048 --design sobol --seed 1000 |
	hone trial --stream -- "$simulator" border >"$out/truth.csv"

# learn VARIANT METHOD SEED OPTION...: into the folder VARIANT-METHOD-SEED.
learn() {
	local options
	read -ra options <<<"${methods[$2]}"
	quietly hone loop --space "$here/space.csv" --dir "$out/$1-$2-$3" --seed "$3" "${options[@]}" "${@:4}" \
		--stream -- "$simulator" "$1"
}
