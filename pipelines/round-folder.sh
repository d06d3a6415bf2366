# shellcheck shell=bash disable=SC2034,SC2154 # with_run, in pipelines/round, declares the variables
# The run's folder: taking it, and finding mistakes before a trial is paid for.

# Opens descriptor 9 on the lock.
lock_folder() {
	local entry lock_patience=1 # seconds, for the bookkeeper of a loop that was just killed to end
	if [[ ! -e $dir/run.lock && ! -e $dir/run.csv ]]; then
		for entry in "$dir"/*; do
			[[ ! -e $entry ]] ||
				die "$dir is not empty, and is not a run's folder; give a new --dir (and --import FILE, to start from results)"
		done
	fi
	[[ -d $dir ]] || mkdir -p -- "$dir" 2>/dev/null || die "cannot create the folder $dir"
	[[ -w $dir ]] || die "cannot write in the folder $dir"
	exec 9>>"$dir/run.lock"
	flock --wait "$lock_patience" 9 || die "$dir is in use by another loop; wait for that to end, or give another --dir"
}

# Until a trial has finished or a worksheet has gone out, the user may still change anything.
forget_false_start() {
	local journal=$dir/rounds/1/train.journal
	[[ -e $dir/run.csv && -e $dir/trials.csv ]] && ! has_rows "$dir/curve.csv" || return 0
	! has manual || [[ ! -e $dir/rounds/1 ]] || return 0
	if ! has_rows "$dir/trials.csv" && ! has_rows "$journal" && [[ ! -e $dir/todo.csv ]]; then
		rm -rf -- "$dir"/{run.csv,trials.csv,curve.csv,rounds}
	fi
}

has_rows() {
	[[ -e $1 ]] && { read -r _ && read -r _; } <"$1"
}

# Runs the later stages once on no rows, with the options that the user gave them.
rehearse() {
	local nothing=$scratch/nothing.csv model=$scratch/model.csv judged=$scratch/tests.csv rule=() aim=() by
	has learner by cost-weight until tolerance policy test-from keep || return 0
	books rows '' '' "$nothing"
	! has test-from || "$HONE" sample --space "$dir/space.csv" --from "${opt[test-from]}" --replace -n 1 >/dev/null
	! has keep || "$HONE" merge --keep "${opt[keep]}" "$nothing" >/dev/null
	tool train --space "$dir/space.csv" --quiet -- "$nothing" >"$model"
	is_own predict || pass_on rule by cost-weight
	((${#rule[@]} == 0)) || tool filter --model "$model" -n 1 "${rule[@]}" -- "$nothing" >/dev/null
	pass_on aim maximize minimize target
	if has policy; then
		draw_situations 1 "$scratch/situation.csv"
		quietly tool predict --model "$model" "${aim[-1]}" -- "$scratch/situation.csv" >/dev/null
	fi
	books tests "$judged"
	by=(--model "$model")
	[[ ${opt[tests]-} == 0 ]] || judge_by_aim || true
	judge ${opt[until]+--require "${opt[until]}"} || true
}

import_results() {
	books imports "${opt[import]}" "$scratch/imports.csv"
	"$HONE" merge --into "$dir/trials.csv" --set trial_round=0 --set trial_use=train -- "$scratch/imports.csv"
	books plan
	((plan[untried] == 0 || plan[stock] == 0)) ||
		note "${opt[import]}: left out ${plan[untried]} of the rows for having no result; for a trial that failed, write failed in trial_status"
}

begin_run() {
	forget_false_start
	[[ ! -e $scratch ]] || rm -rf -- "$scratch"
	mkdir -- "$scratch"
	books begin
	! has output || ((plan[round] > 1)) || is_saved train || note "from the pool, the inputs are ${plan[inputs]}"
	((plan[round] < 2)) || mark_done
	[[ ${plan[end]} ]] || rehearse
	! has import || import_results
	restore_model
}
