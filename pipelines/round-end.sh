# shellcheck shell=bash disable=SC2154 # with_run, in pipelines/round, declares the variables
# How a run ends: its last message, and its exit status.

# Rounds in which a broken rig failed every trial would spend the budget, and teach that good points fail. The curve
# goes first and the trials last, so that after a break in between the rig still looks broken and this is done again.
undo_failed_rounds() {
	local folder
	rm -f -- "$dir/model.csv"
	books reopen
	books plan
	for folder in "$dir"/rounds/*; do
		[[ ${folder##*/} == *[!0-9]* ]] || ((${folder##*/} < plan[round])) || rm -rf -- "$folder"
	done
	books rows '' train,test "$dir/broken-rig.csv"
	books rows train,test '' "$scratch/trials.csv"
	books save "$scratch/trials.csv" "$dir/trials.csv"
	books plan
	restore_model
}

stop_if_rig_is_broken() {
	! has manual lookup && [[ -z ${plan[end]} ]] && ((plan[failing])) || return 0
	local cause="${plan[failing]} trials in a row failed, the last with '${plan[reason]}'"
	undo_failed_rounds
	die "$cause. Rounds with no result do not count, and are set aside in $dir/broken-rig.csv. Mend the rig and run this again, or raise --max-failures if those points really fail"
}

# For make, which goes by files.
mark_done() {
	local folder=$dir/rounds/$((plan[round] - 1))
	[[ -d $folder ]] || mkdir -- "$folder"
	[[ -e $folder/done ]] || : >"$folder/done"
}

watch_for_the_end() {
	trap 'on_signal INT' INT
	trap 'on_signal HUP' HUP
	trap 'on_signal TERM' TERM
	trap : PIPE # a write to a process that has died is then an error like any other
	set -E
	trap 'exit 2' ERR # unlike set -e alone, this leaves with_run's variables for on_exit to see
	trap on_exit EXIT
}

# Any stage that fails has said why. Exit 1 is kept for a requirement that is not met.
on_exit() {
	[[ -z ${state[status]-} ]] || exit "${state[status]}"
	if [[ ${plan[round]-} ]] && has_rows "$dir/trials.csv" || [[ ${state[signal]-} ]]; then
		note "stopped in round ${plan[round]-1}; the finished trials are kept, and the same command goes on from there" || true
	fi
	exit 2
}

ask_for_results() {
	local rows="${state[waiting]} trials are"
	((state[waiting] > 1)) || rows='1 trial is'
	note "round ${plan[round]}: $rows waiting in $dir/todo.csv
  Fill in the results, save it, and run the same command again.
  In trial_status, write failed for a trial that gave no result, later for one
  that you put off, skip for one that you will never run, or ok for one that
  has only some of its results."
}

reason_for_end() {
	case ${plan[end]} in
	met) echo "the tests show that ${opt[until]}" ;;
	rounds) echo "round $((plan[round] - 1)) is the last that --rounds allows" ;;
	budget) echo 'the budget is spent' ;;
	cost) echo 'another trial would not fit in --max-cost' ;;
	empty) echo "there is nothing left to try${opt[pool]+ in the pool}${opt[max-cost]+ within --max-cost}" ;;
	esac
}

give_account() {
	local unmet='' advice='' call=(--model "$dir/model.csv")
	[[ -e $dir/model.csv ]] || die "no trial has given a result, so nothing was learned${plan[reason]:+; the last failed with: ${plan[reason]}}"
	! has until || [[ ${plan[end]} == met ]] || unmet=", and the tests have not shown that ${opt[until]}" state[status]=1
	pass_on call maximize minimize target
	is_own predict || printf -v advice '\n  Use it: hone predict%s < points.csv' "$(printf ' %q' "${call[@]}")"
	books account
	note "$(reason_for_end)$unmet.
${plan[account]}
  The model is $dir/model.csv, beside trials.csv and curve.csv.$advice"
}

end_run() {
	case ${plan[end]} in
	'') ;;
	waiting) ask_for_results ;;
	*) give_account ;;
	esac
	close_books
	rm -rf -- "$scratch"
	exit "${state[status]:=0}"
}
