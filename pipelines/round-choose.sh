# shellcheck shell=bash disable=SC2154 # with_run, in pipelines/round, declares the variables
# Where each method's points come from. A choose_ function leaves them in the file that it is given.

# draw COUNT OUTPUT [DESIGN [OPTION]...]: from the untried rows of the pool, or else from the space.
draw() {
	local from=(--space "$dir/space.csv")
	[[ ! -e $dir/skipped.csv ]] || from+=(--except "$dir/skipped.csv")
	if has pool; then
		stage sample "$1" '' "$2" "${from[@]}" --from "${opt[pool]}" --except "$dir/trials.csv"
	else
		stage sample "$1" '' "$2" "${from[@]}" --design "${3:-random}" "${@:4}"
	fi
}

# draw_situations COUNT OUTPUT: as the real world would.
draw_situations() {
	if has test-from; then
		tool sample -n "$1" --space "$dir/space.csv" --from "${opt[test-from]}" --replace >"$2"
	else
		draw "$@"
	fi
}

# act_in_place FILE: a batch tries the learned actions, varied by the model's doubt.
act_in_place() {
	has policy && ! has random-actions || return 0
	act "$1" "$scratch/acted.csv" --explore
	mv -- "$scratch/acted.csv" "$1"
}

# A pool has no even design, but filter spreads its picks where the model knows nothing.
spread_over_pool() {
	books rows '' '' "$scratch/nothing.csv"
	"$HONE" train --seed 0 --space "$dir/space.csv" --quiet -- "$scratch/nothing.csv" >"$scratch/model.csv"
	draw '' "$scratch/candidates.csv"
	tool filter -n "${plan[batch]}" --model "$scratch/model.csv" -- "$scratch/candidates.csv" >"$1"
}

choose_design() {
	if [[ ${opt[method]} == passive ]]; then
		choose_passive "$1"
	elif [[ ${opt[method]} == regional ]] && ! has pool design; then
		draw_situations "${plan[batch]}" "$1"
	elif [[ ${opt[method]} == active ]] && has pool && ! is_own sample; then
		spread_over_pool "$1"
	else
		draw "${plan[batch]}" "$1" "${opt[design]:-sobol}"
	fi
}

choose_passive() {
	if [[ ${opt[design]-} == sobol ]]; then # one sequence runs through all the rounds
		draw "${plan[batch]}" "$1" sobol --seed "${plan[seed-design]}" --except "$dir/trials.csv"
	else
		draw "${plan[batch]}" "$1" "${opt[design]:-random}"
	fi
}

choose_active() {
	local candidates=$scratch/candidates.csv rule=(--model "$dir/model.csv") count
	if has pool && ! is_own sample; then count=''; else count=${plan[candidates]}; fi
	draw "$count" "$candidates" sobol
	act_in_place "$candidates"
	if is_own predict || is_own filter; then
		forecast "$candidates" "$scratch/forecast.csv"
		candidates=$scratch/forecast.csv
	fi
	if is_own predict; then
		rule=(--space "$dir/space.csv")
	else
		! has max-cost || rule+=(--max-cost "${plan[cost-left]}")
	fi
	pass_on rule by cost-weight
	stage filter "${plan[batch]}" "$candidates" "$1" "${rule[@]}"
}

# draw_regional COUNT OUTPUT: there is no need to train for what the real world never asks.
draw_regional() {
	if has pool; then draw "$@"; else draw_situations "$@"; fi
}

map_misses() {
	if is_own errormap; then
		own_stage errormap '' "$dir/tested.csv" "$scratch/misses.csv"
	else
		quietly tool errormap --space "$dir/space.csv" -- "$dir/tested.csv" >"$scratch/misses.csv"
	fi
	books save "$scratch/misses.csv" "$dir/misses.csv"
}

choose_regional() {
	local candidates=$scratch/candidates.csv
	if has no-errormap || ! has_rows "$dir/tested.csv"; then
		draw_regional "${plan[batch]}" "$1"
	else
		map_misses
		draw_regional "${plan[candidates]}" "$candidates"
		if is_own filter && ! is_own errormap; then
			tool predict --model "$dir/misses.csv" -- "$candidates" >"$scratch/forecast.csv"
			candidates=$scratch/forecast.csv
		fi
		HONE_MODEL=$dir/misses.csv stage filter "${plan[batch]}" "$candidates" "$1" --model "$dir/misses.csv"
	fi
	act_in_place "$1"
}

choose_train() {
	if ((plan[design])); then choose_design "$1"; else "choose_${opt[method]}" "$1"; fi
}

# Tests are drawn afresh, and no filter sees them.
choose_test() {
	if has policy; then
		draw_situations "${plan[tests]}" "$scratch/situations.csv"
		act "$scratch/situations.csv" "$1"
	else
		draw_situations "${plan[tests]}" "$1"
	fi
}
