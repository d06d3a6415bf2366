# shellcheck shell=bash disable=SC2034,SC2154 # with_run, in pipelines/round, declares the variables
# Trying a round's points, by command or by hand, so that every finished trial reaches trials.csv.

# The first signal reaches `hone trial`, which winds down and says why. With no trials running, it ends the run.
on_signal() {
	state[signal]=$1
	[[ ${state[trial]-} ]] || exit 2
	kill -s "$1" "${state[trial]}" 2>/dev/null || true
}

# In the background, as bash handles no signal while it waits in the foreground. If the loop is killed, so is this.
run_portion() {
	local passed=(--space "$dir/space.csv" --seed "${plan[seed-$use-trial]}" --journal "$journal") status=0
	pass_on passed stream lookup jobs timeout retries max-failures workdir template
	[[ $use == test ]] || pass_on passed repeat # replicates are not independent tests
	setpriv --pdeathsig KILL "$HONE" trial "${passed[@]}" "$scratch/portion.csv" -- "${operands[@]}" |
		"$HONE" merge --into "$dir/trials.csv" "${labels[@]}" &
	jobs -p %% >"$scratch/job" && read -r 'state[trial]' <"$scratch/job"
	wait $! || status=$?
	while [[ ${state[signal]-} ]] && kill -0 $! 2>/dev/null; do wait $! || true; done
	state[trial]=
	[[ $status == 0 && -z ${state[signal]-} ]] || exit 2
}

# After a break, trials.csv may lack trials that the journal has, or have them out of their order.
follow_journal() {
	local before=train
	[[ $use == test ]] || before=''
	books rows train,test "$before" "$scratch/before.csv"
	"$HONE" trial --finished --space "$dir/space.csv" --journal "$journal" | "$HONE" merge "${labels[@]}" >"$scratch/finished.csv"
	"$HONE" merge -- "$scratch/before.csv" "$scratch/finished.csv" "$dir/trials.csv" >"$scratch/trials.csv"
	books save "$scratch/trials.csv" "$dir/trials.csv"
}

try_by_command() {
	local labels=(--set trial_round="${plan[round]}" --set trial_use="$use") resumed=''
	[[ ! -e $dir/todo.csv ]] || die "$dir/todo.csv is waiting for results; finish it with --manual"
	if has_rows "$journal"; then
		resumed=1
		follow_journal
		books portion "$use" '' "$scratch/portion.csv"
	fi
	while [[ ${plan[portion]} == some ]]; do
		run_portion
		books portion "$use" '' "$scratch/portion.csv"
	done
	[[ ${plan[portion]} != rest ]] || run_portion
	[[ -z $resumed ]] || follow_journal
}

# Sets state[waiting] to the rows of todo.csv that are still to do.
try_by_hand() {
	local sheet=(--as="${0##*/}" --dir="$dir" --use="$use")
	! has_rows "$journal" || die 'this round began with a command; finish it with that'
	pass_on sheet repeat
	"$HONE" worksheet take "${sheet[@]}" >"$scratch/taken.csv"
	"$HONE" merge --into "$dir/trials.csv" -- "$scratch/taken.csv"
	"$HONE" worksheet skipped "${sheet[@]}" >"$scratch/skipped.csv"
	! has_rows "$scratch/skipped.csv" || "$HONE" merge --into "$dir/skipped.csv" -- "$scratch/skipped.csv"
	state[waiting]=$("$HONE" worksheet renew "${sheet[@]}")
}

is_saved() {
	[[ -e $dir/rounds/${plan[round]}/$1-points.csv ]]
}

# try COUNT: chooses and saves the points for this use, unless that was done before, and tries those that are left.
try() {
	local chosen='' journal=$dir/rounds/${plan[round]}/$use.journal
	if (($1)) && ! is_saved "$use"; then
		chosen=$scratch/chosen.csv
		"choose_$use" "$chosen"
	fi
	is_saved "$use" || [[ $chosen ]] || return 0
	books portion "$use" "$chosen" "$scratch/portion.csv"
	if [[ ${plan[portion]} == none ]]; then
		return 0
	elif has manual; then
		try_by_hand
	else
		try_by_command
	fi
}
