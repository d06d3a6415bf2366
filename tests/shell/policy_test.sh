#!/usr/bin/env bash
# predict --maximize, --minimize, --target and --explore, as a user meets them.
# shellcheck source=tests/shell/harness.sh
. "$(dirname "$0")/harness.sh"

# learn ROLE [SPACE ROW]...: reach is x + push, and 1 more in the high gear.
learn() {
	printf '%s\n' name,role,type,min,max,levels x,input,real,0,1, "push,$1,real,0,1," "gear,$1,choice,,,low|high" \
		reach,output,real,,, "${@:2}" >space.csv
	hone sample --space space.csv -n "${ROWS:-40}" --seed 1 |
		awk -F, '{ print $0 "," (NR == 1 ? "reach" : $1 + $2 + ($3 == "high")) }' |
		hone train --space space.csv --learner gp --seed 1 --quiet >model.csv
}

test_actions_are_added_or_replaced_and_the_rest_passes_through() {
	learn action
	printf '%s\n' note,x,push 'a b,0.50,stale' >points.csv
	hone predict --model model.csv --maximize reach points.csv >most.csv
	expect_equal "$(cells note most.csv),$(cells x most.csv),$(cells push most.csv),$(cells gear most.csv)" 'a b,0.50,1,high'
	expect_number "($(cells reach_pred most.csv) - 2.5) ^ 2 < 0.001"
	hone predict --model model.csv --minimize reach points.csv >least.csv
	expect_equal "$(cells push least.csv),$(cells gear least.csv)" 0,low
}

test_a_column_of_targets_says_which_are_out_of_reach() {
	learn action
	printf '%s\n' x,wanted 0.5,0.8 0.5,2.2 0.5,3 0.5,0 >points.csv
	hone predict --model model.csv --target reach=wanted points.csv >acted.csv 2>said
	expect_equal "$(cells reach_reachable acted.csv | xargs)" '1 1 0 0'
	expect_equal "$(cells gear acted.csv | xargs)" 'low high high low'
	expect_equal "$(cells push acted.csv | xargs printf '%.1f ')" '0.3 0.7 1.0 0.0 '
	grep -q 'out of reach in 2 of 4 rows' said || fail "no note: $(cat said)"
}

test_exploring_follows_the_seed_and_not_the_threads() {
	ROWS=4 learn action
	awk 'BEGIN { print "x"; while (n++ < 100) print 0.5 }' >points.csv
	local act=(hone predict --model model.csv --maximize reach points.csv)
	expect_equal "$("${act[@]}" | cells push | sort -u | wc -l)" 1
	"${act[@]}" --explore --seed 1 --threads 1 >one.csv
	expect_number "$(cells push one.csv | sort -u | wc -l) > 20"
	"${act[@]}" --explore --seed 1 --threads 3 | cmp - one.csv
	[[ $("${act[@]}" --explore --seed 2) != "$(cat one.csv)" ]] || fail 'the seed changed nothing'
}

test_constraints_bound_the_action_or_stop_the_run() {
	learn action 'push < x - 0.2,constraint,,,,'
	local push
	push=$(printf 'x\n0.7\n' | hone predict --model model.csv --maximize reach | cells push)
	expect_number "0.49 < $push && $push < 0.5"
	printf 'x\n0.7\n0.1\n' >points.csv
	expect_exit 2 'points.csv, line 3: the constraints allow no action' hone predict --model model.csv --maximize reach points.csv
}

test_a_missing_input_leaves_the_actions_blank() {
	learn action
	printf 'id,x\n1,\n' | hone predict --model model.csv --maximize reach >acted.csv 2>said
	expect_equal "$(cells push acted.csv)$(cells gear acted.csv)$(cells reach_pred acted.csv)" ''
	grep -q '1 of 1 rows lack an input' said || fail "no note: $(cat said)"
}

test_a_wish_that_makes_no_sense_is_refused() {
	learn action
	printf 'x,wanted\n0.5,far\n' >points.csv
	local act=(hone predict --model model.csv points.csv)
	expect_exit 2 "'push' names no output" "${act[@]}" --maximize push
	expect_exit 2 'a target needs a number or a column' "${act[@]}" --target reach
	expect_exit 2 'make it the target' "${act[@]}" --maximize reach=2
	expect_exit 2 "'nowhere' is neither a value" "${act[@]}" --target reach=nowhere
	expect_exit 2 "line 2.*wanted.*'far' is not a value" "${act[@]}" --target reach=wanted
	expect_exit 2 'only one of' "${act[@]}" --maximize reach --minimize reach
	expect_exit 2 '--explore goes with' "${act[@]}" --explore
	learn input
	expect_exit 2 'no actions' "${act[@]}" --maximize reach
}

run_tests
