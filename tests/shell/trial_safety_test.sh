#!/usr/bin/env bash
# hone trial loses no finished trial. KILLS=300 tests/shell/trial_safety_test.sh is the long form.
# shellcheck source-path=SCRIPTDIR disable=SC2016,SC2119
source "$(dirname "$0")/harness.sh"
source "$(dirname "$0")/trial.sh"

resume() {
	hone trial points.csv --journal journal -- ./rig '{x}'
}

test_a_rerun_skips_what_the_journal_has_in_any_order() {
	make_rig
	echo 1 >exit-2
	printf 'x\n1\n2\n1\n' >points.csv
	resume >first.csv
	resume | cmp - first.csv
	hone trial --finished --journal journal | cmp - first.csv
	printf 'x\n3\n1\n1\n1\n2\n' >points.csv
	expect_equal "$(resume | hone merge first.csv - | rows) / $(ran)" '5 / 1 2 1 3 1'
}

test_kill_9_ends_the_trials_and_keeps_those_that_finished_out_of_turn() {
	make_rig
	points 4 >points.csv
	touch hold-1 hold-4
	start_trial --jobs 2 --journal journal -- ./rig '{x}'
	await has_lines 4 ran
	expect_exit 2 'in use' resume
	kill -KILL -- "-$!"
	expect_trial_ends 137
	await is_gone "$(<pid-1)"
	await is_gone "$(<pid-4)"
	rm hold-* && : >ran
	expect_equal "$(resume | listed y) / $(ran)" '10 20 30 40 / 1 4'
}

test_kills_at_random_moments() {
	local kills=0 before status options=(--seed 1 --jobs 2 -- sh -c 'echo {x} >>ran; echo y={seed}')
	points 40 >points.csv
	hone trial points.csv "${options[@]}" | cut -d, -f1-4 >unbroken.csv
	while ((kills < ${KILLS:-15})); do
		: >journal && : >ran
		before=$kills
		until
			start_trial --journal journal "${options[@]}"
			((kills >= ${KILLS:-15})) || { sleep "0.0$((RANDOM % 4))$((RANDOM % 10))" && kill -KILL $! 2>/dev/null; }
			status=0 && wait $! 2>/dev/null || status=$?
			((++kills, status != 137))
		do
			await flock --nonblock journal true
			hone trial --finished --journal journal | { cells x || true; } | sed 's/^/safe /' >>ran
		done
		cut -d, -f1-4 out.csv | cmp - unbroken.csv
		awk '$1 == "safe" { safe[$2]; next } $1 in safe { exit 1 }' ran || fail 'a finished trial ran again'
		expect_number "$(grep -vc safe ran) <= 40 + 2 * ($kills - $before - 1)"
	done
}

test_a_torn_entry_is_run_again_and_a_damaged_one_is_named() {
	make_rig
	points 3 >points.csv
	resume >/dev/null
	truncate -s -2 journal
	expect_equal "$(resume | listed y) / $(resume | rows) / $(ran)" '10 20 30 / 3 / 1 2 3 3'
	sed -i '3s/20$/21/' journal
	expect_exit 2 'journal, line 3: the entry is damaged' resume
	sed -i 's/$/\r/' journal
	expect_exit 2 CRLF resume
	expect_exit 2 'not a journal' hone trial points.csv --journal points.csv -- ./rig
	points 3 | cmp - points.csv
}

# A limit on the size of files cuts a write short and fails the next, as a full disk does.
on_a_small_disk() {
	(ulimit -f 1 && exec "$@")
}

test_a_journal_on_a_full_disk_stops_the_run_and_loses_nothing() {
	make_rig
	points 40 >points.csv
	{ on_a_small_disk hone trial points.csv --journal journal -- ./rig '{x}' 2>said || echo $? >status; } | cat >out.csv
	expect_equal "$(<status) $(listed x out.csv)" "2 $(ran)"
	grep -q 'cannot write.* journal' said
	expect_equal "$(resume | rows) $(wc -l <ran)" '40 41'
}

test_rows_that_do_not_fit_on_the_disk_go_to_stderr_whole() {
	make_rig
	points 40 >points.csv
	{ on_a_small_disk hone trial points.csv -- ./rig '{x}' 2>&1 >out.csv || echo $? >status; } | grep -v '^hone' >rest.csv
	expect_equal "$(<status) $(hone merge out.csv rest.csv | listed x)" "2 $(ran)"
}

test_results_that_the_next_stage_never_read_go_to_stderr() {
	make_rig
	points 5 >points.csv
	touch hold-3
	mkfifo out.csv
	start_trial -- ./rig '{x}'
	await has_lines 3 ran <out.csv
	rm hold-3
	expect_trial_ends 2
	grep -v '^hone' said >rest.csv
	expect_equal "$(listed x rest.csv) / $(ran)" '1 2 3 / 1 2 3'
}

test_with_a_journal_a_reader_that_has_had_enough_is_success() {
	points 100000 >points.csv
	hone trial points.csv --journal journal -- echo y=1 | head -n 2 >out.csv
	expect_equal "$(cells y out.csv)" 1
}

test_the_first_ctrl_c_lets_trials_finish_and_the_second_ends_them() {
	make_rig
	points 5 >points.csv
	touch hold-1 hold-2
	start_trial --jobs 2 --journal journal -- ./rig '{x}'
	await has_lines 2 ran
	press_ctrl_c
	rm hold-2
	await has_lines 2 journal
	while kill -INT $! 2>/dev/null; do sleep 0.15; done
	expect_trial_ends 2
	is_gone "$(<pid-1)"
	expect_equal "$(listed y out.csv) / $(sort ran | xargs)" '20 / 1 2'
	rm hold-1 && : >ran
	expect_equal "$(resume | listed y) / $(ran)" '10 20 30 40 50 / 1 3 4 5'
}

# The first signal comes from a subshell, standing for the terminal, and the second from the parent.
test_a_ctrl_c_that_a_parent_passes_on_late_is_still_the_first_and_so_is_a_hang_up() {
	local signal
	points 3 >points.csv
	for signal in INT HUP; do
		make_rig
		touch hold-1
		start_trial -- ./rig '{x}'
		await has_lines 1 ran
		(kill -s $signal $! && await grep -q waiting said)
		sleep 0.15
		kill -s $signal $!
		rm hold-1
		expect_trial_ends 2
		expect_equal "$(listed y out.csv) / $(ran)" '10 / 1'
	done
}

test_among_many_jobs_a_trial_has_longer_to_clean_up() {
	script rig <<<'trap "sleep 2.2; touch parked; exit" TERM; touch began; while :; do sleep 0.05; done'
	points 1 >points.csv
	start_trial --jobs 300 -- ./rig
	await test -e began
	kill -TERM $!
	expect_trial_ends 2
	[[ -e parked ]] || fail 'it was killed too soon'
}

# As at a shutdown, or when a batch job's time is up. hone is held still, so that it meets both signals at once.
test_sigterm_to_every_process_records_no_failure() {
	make_rig
	points 2 >points.csv
	touch hold-2
	start_trial --journal journal -- ./rig '{x}'
	await has_lines 2 ran
	kill -STOP $!
	kill -TERM "$(<pid-2)" $!
	await is_gone "$(<pid-2)"
	kill -CONT $!
	await is_gone $!
	expect_trial_ends 2
	rm hold-2
	expect_equal "$(listed y out.csv) / $(resume | listed y)" '10 / 10 20'
}

run_tests
