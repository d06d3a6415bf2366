# shellcheck shell=bash disable=SC2034,SC2154 # with_run, in pipelines/round, declares the variables
# Training and scoring. All of it follows from trials.csv, so a resumed round simply does it again.

# learn USES: trains model.csv on the earlier rounds, and on this one's trials of these uses.
learn() {
	local rows=$dir/trials.csv earlier=train,test
	! has no-reuse || earlier=train
	if has keep || is_own merge; then
		rows=$dir/rounds/${plan[round]}/training.csv
		combine "$earlier" "$1" "$rows"
	elif has no-reuse || { [[ $1 == train ]] && is_saved test; }; then
		rows=$scratch/training.csv
		books rows "$earlier" "$1" "$rows"
	fi
	stage train '' "$rows" "$scratch/model.csv" --space "$dir/space.csv" --quiet
	books save "$scratch/model.csv" "$dir/model.csv"
}

restore_model() {
	use=train
	((plan[round] < 2 || plan[results] == 0)) || [[ -e $dir/model.csv ]] || learn train,test
}

# combine EARLIER CURRENT OUTPUT: the last round's training set, or part of it, and this round's trials.
combine() {
	local old=$dir/rounds/$((plan[round] - 1))/training.csv new=$scratch/new.csv
	books rows '' "$2" "$new"
	if [[ ! -e $old ]] || ((plan[stock])); then
		old=$scratch/old.csv
		books rows "$1" '' "$old"
	fi
	if is_own merge; then
		HONE_OLD=$old own_stage merge '' "$new" "$scratch/training.csv"
	elif has_rows "$new"; then
		tool merge --keep "${opt[keep]}" -- "$old" "$new" >"$scratch/training.csv"
	else
		tool merge -- "$old" >"$scratch/training.csv"
	fi
	mkdir -p -- "${3%/*}"
	books save "$scratch/training.csv" "$3"
}

# A policy is judged by whether it got what it was after. Fails for one that has no mark to hit.
judge_by_aim() {
	case ${plan[aim]} in
	class) by=(--success "${plan[success]}") ;;
	target) by=() ;;
	*) return 1 ;;
	esac
}

# prepare TRIALS: sets `judged` to a table, and `by` to the options with which hone test is to score it.
prepare() {
	judged=$1 by=(--model "$dir/model.csv")
	if [[ $use == test ]] && judge_by_aim; then
		return
	elif is_own predict || is_own test; then
		judged=$scratch/predicted.csv by=(--space "$dir/space.csv")
		forecast "$1" "$judged"
	fi
}

# Marks the misses, for the error map and for the user.
mark() {
	if is_own test || [[ $use == train ]]; then # of a test file, say which rows were not scored
		stage test '' "$judged" "$scratch/tested.csv" "${by[@]}"
	else
		quietly tool test "${by[@]}" -- "$judged" >"$scratch/tested.csv"
	fi
	books save "$scratch/tested.csv" "$dir/tested.csv"
}

# judge [OPTION]...: writes the scores, and fails if a requirement is not met.
judge() {
	quietly tool test "${by[@]}" --summary "$@" -- "$judged" >"$scratch/scores.csv"
}

# summarise SOURCE
summarise() {
	state[source]=$1 state[scores]=$scratch/scores.csv
	if ! has until || { has policy && [[ $1 == test-file ]]; }; then
		judge
	elif judge --require "${opt[until]}" --look "${plan[look]}"; then
		state[verdict]=met
	elif judge --require "${opt[until]}"; then
		state[verdict]=close
	else
		state[verdict]=no
	fi
}

# Test trials join the training data once they have scored. A model that has passed stays the one that passed.
reuse_tests() {
	! is_saved test || has no-reuse || [[ ${state[verdict]} == met ]] || learn train,test
}

# Scores the round by the best evidence there is. A test file can score predictions, but not a policy.
score() {
	local judged by use=test
	if is_saved test; then
		books tests "$scratch/tests.csv"
		! has_rows "$scratch/tests.csv" || { prepare "$scratch/tests.csv" && mark; }
	fi
	if [[ ${judged-} ]] && { has policy || ! has test; }; then
		summarise fresh-tests
		reuse_tests
	elif has test; then
		reuse_tests
		use=train
		prepare "${opt[test]}"
		is_saved test || mark
		summarise test-file
	elif ! is_own predict; then
		state[source]=cross-validation state[scores]=$scratch/scores.csv
		books validate "$dir/model.csv" "$scratch/scores.csv"
	fi
}
