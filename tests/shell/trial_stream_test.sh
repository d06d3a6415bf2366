#!/usr/bin/env bash
# hone trial --stream, with commands that flush each answer and commands that buffer them.
# shellcheck source-path=SCRIPTDIR disable=SC2016
source "$(dirname "$0")/harness.sh"
source "$(dirname "$0")/trial.sh"

# ./flushing answers each row before it reads the next, and ./buffering only when its input has ended.
make_streams() {
	make_rig
	script flushing <<'END'
read -r _ && echo y
while IFS=, read -r x _; do
	answer=$(./rig "$x") || exit
	echo "${answer#y=}"
done
END
	script buffering <<<'rows=$(cat); answers=$(echo "$rows" | ./flushing) && echo "$answers"'
	points 4 >points.csv
}

test_both_kinds_answer_every_row_in_order() {
	local kind jobs
	make_streams
	for kind in flushing buffering; do
		for jobs in 1 3; do
			expect_equal "$(hone trial points.csv --stream --jobs $jobs -- ./$kind | listed y)" '10 20 30 40'
		done
	done
	points 30000 | hone trial --stream --jobs 2 -- awk -F, '{ print NR == 1 ? "y" : $1 }' | cells y | cmp - <(seq 30000)
}

test_an_endless_input_ends_with_its_reader() {
	{ echo x && { yes 1 || true; }; } | { hone trial --stream -- sed '1s/.*/y/; s/,.*//' 2>/dev/null || true; } | head -n 3 >out.csv
	expect_equal "$(listed y out.csv)" '1 1'
}

test_a_blank_answer_is_a_failed_trial() {
	expect_equal "$(points 3 | hone trial --stream -- sed '1s/.*/y/; s/,.*//; 3s/.*//' | listed trial_status)" 'ok failed ok'
}

test_wrong_answers_are_errors() {
	points 3 >points.csv
	expect_exit 2 'wrote 2 rows for 3' hone trial points.csv --stream -- sh -c 'cat >/dev/null; printf "y\n1\n2\n"'
	expect_exit 2 'more rows than it was given' hone trial points.csv --stream -- sh -c 'cat >/dev/null; echo y; seq 4'
	expect_exit 2 'no header' hone trial points.csv --stream -- sh -c 'cat >/dev/null; seq 3'
	expect_exit 2 'does not match its header' hone trial points.csv --stream -- sed '1s/.*/y/'
	expect_exit 2 'may not change inputs' hone trial points.csv --stream -- sed '1s/.*/x,y/; 2,$s/.*/9,9/'
	expect_exit 2 'cannot be filled in with --stream' hone trial points.csv --stream -- echo '{x}'
}

test_a_crash_stops_the_run_or_with_retries_fails_its_trial() {
	local kind
	make_streams
	echo 3 >exit-2
	start_trial --stream -- ./flushing
	expect_trial_ends 2
	grep -q 'exit 3 after 1 rows, and gave no answer for points.csv, line 3; with --retries' said
	expect_equal "$(listed y out.csv)" 10
	for kind in flushing buffering; do
		expect_equal "$(hone trial points.csv --stream --retries 1 -- ./$kind | listed y)" '10 - 30 40'
		expect_equal "$(points 2 | hone trial --stream --retries 1 -- ./$kind | listed y)" '10 -'
	done
}

# On a loaded machine other trials may time out too, but none may get another's answer.
test_a_trial_that_hangs_times_out_and_the_rest_go_on() {
	local kind
	make_streams
	touch hold-2
	for kind in flushing buffering; do
		points 3 | hone trial --stream --timeout 0.4 -- ./$kind >out.csv
		[[ $(listed y out.csv) == @(10|-)' - '@(30|-) ]] || fail "$(cat out.csv)"
		expect_equal "$(cells trial_status out.csv | sed -n 2p) $(grep -c failed out.csv)" 'timeout 0'
	done
}

test_a_first_trial_that_hangs_is_not_run_twice() {
	make_streams
	touch hold-1
	points 2 | hone trial --stream --timeout 0.4 -- ./flushing >out.csv
	expect_equal "$(cells trial_status out.csv | sed -n 1p)" timeout
	expect_number "$(grep -c 1 ran) <= 1"
}

test_each_flushed_answer_is_in_the_journal_before_a_kill() {
	make_streams
	touch hold-3
	start_trial --stream --journal journal -- ./flushing
	await has_lines 3 journal
	await has_lines 3 ran
	kill -KILL $!
	expect_trial_ends 137
	await is_gone "$(<pid-3)"
	rm hold-3
	expect_equal "$(hone trial points.csv --stream --journal journal -- ./flushing | listed y) / $(ran)" '10 20 30 40 / 1 2 3 3 4'
}

test_ctrl_c_lets_no_further_row_begin() {
	make_streams
	touch hold-1
	start_trial --stream -- ./flushing
	await has_lines 1 ran
	press_ctrl_c
	rm hold-1
	expect_trial_ends 2
	expect_equal "$(listed y out.csv) / $(ran)" '10 / 1'
}

seed_given() {
	points 1 | hone trial --stream --seed "$1" -- awk -v 'seed={seed}' 'NR == 1 {print "y"} NR == 1 {next} {print seed}' | cells y
}

test_the_command_gets_a_seed() {
	expect_number "$(seed_given 1) == $(seed_given 1) && $(seed_given 1) != $(seed_given 2)"
}

run_tests
