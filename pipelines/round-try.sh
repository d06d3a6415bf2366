# shellcheck shell=bash disable=SC2034,SC2154 # with_run, in pipelines/round, declares the variables
# Trying a round's points, by command or by hand, so that every finished trial reaches trials.csv.

# The first signal reaches `hone trial`, which winds down and says why. With no trials running, it ends the run.
on_signal() {
	state[signal]=$1
	[[ ${state[trial]-} ]] || exit 2
	kill -s "$1" "${state[trial]}" 2>/dev/null || true
}

# run_trials POINTS [OPTION]...: in the background, as bash handles no signal while it waits in the foreground.
run_trials() {
	local passed=(--space "$dir/space.csv" --seed "${plan[seed-$use-trial]}") status=0
	pass_on passed stream lookup jobs timeout retries max-failures workdir template
	[[ $use == test ]] || pass_on passed repeat # replicates are not independent tests
	setpriv --pdeathsig KILL "$HONE" trial "${passed[@]}" --journal "$dir/rounds/${plan[round]}/$use-journal.csv" \
		"${@:2}" -- "${operands[@]}" <"$1" |
		"$HONE" merge --into "$dir/trials.csv" --set trial_round="${plan[round]}" --set trial_use="$use" &
	jobs -p %% >"$scratch/job" && read -r 'state[trial]' <"$scratch/job"
	while wait $! && status=0 || status=$? && ((status > 128)) && kill -0 $! 2>/dev/null; do :; done
	state[trial]=
	[[ $status == 0 && -z ${state[signal]-} ]] || exit 2
}

try_by_command() {
	[[ ! -e $dir/todo.csv ]] || die "$dir/todo.csv is waiting for results; finish it with --manual"
	while [[ ${plan[portion]} == some ]]; do
		run_trials "$scratch/portion.csv"
		ask portion "$use" '' "$scratch/portion.csv"
	done
	[[ ${plan[portion]} != rest ]] || run_trials "$scratch/portion.csv"
}

# Sets state[waiting] to the rows of todo.csv that are still to do.
try_by_hand() {
	local sheet=(--as="${0##*/}" --dir="$dir" --use="$use")
	[[ ! -e $dir/rounds/${plan[round]}/$use-journal.csv ]] || die 'this round began with a command; finish it with that'
	pass_on sheet repeat
	"$HONE" worksheet take "${sheet[@]}" >"$scratch/taken.csv"
	"$HONE" merge --into "$dir/trials.csv" -- "$scratch/taken.csv"
	state[waiting]=$("$HONE" worksheet renew "${sheet[@]}")
}

is_saved() {
	[[ -e $dir/rounds/${plan[round]}/$1-points.csv ]]
}

# try COUNT: chooses and saves the points for this use, unless that was done before, and tries those that are left.
try() {
	local chosen=
	if (($1)) && ! is_saved "$use"; then
		chosen=$scratch/chosen.csv
		"choose_$use" "$chosen"
	fi
	is_saved "$use" || [[ $chosen ]] || return 0
	ask portion "$use" "$chosen" "$scratch/portion.csv"
	if [[ ${plan[portion]} == none ]]; then
		return 0
	elif has manual; then
		try_by_hand
	else
		try_by_command
	fi
}
