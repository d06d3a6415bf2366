#!/usr/bin/env bash
# The solver and cluster examples, cut short.
# shellcheck source-path=SCRIPTDIR disable=SC2016
source "$(dirname "$0")/harness.sh"
source "$(dirname "$0")/trial.sh"

# try_example NAME TRIALS
try_example() {
	"$ROOT/examples/$1/run" "$PWD/$1" --budget "$2" --start "$2" --learner gp 2>said || fail "$(cat said)"
}

test_the_solver_leaves_a_folder_for_each_failure_that_it_lists() {
	local id reason
	try_example solver 16 >printed
	read -r id reason < <(tail -n 1 printed)
	[[ $reason == 'no result for ready'*'out of interval' ]] || fail "the reason is '$reason'"
	grep -q 'out of interval' "solver/work/$id/stderr"
	expect_number "$(grep -c ,ok, solver/run/trials.csv) >= 8"
}

test_both_launchers_give_the_same_results() {
	script srun <<<'shift 4; exec "$@"'
	PATH=$PWD:$PATH try_example cluster 4
	mv cluster slurm
	VIA=parallel HOME=$PWD try_example cluster 4
	cells ripple slurm/run/trials.csv | grep -q '[0-9]'
	expect_equal "$(cells ripple cluster/run/trials.csv)" "$(cells ripple slurm/run/trials.csv)"
}

run_tests
