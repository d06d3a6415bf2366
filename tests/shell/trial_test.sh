#!/usr/bin/env bash
# hone trial with a command for each row, and with a recorded table.
# shellcheck source-path=SCRIPTDIR disable=SC2016,SC2119
source "$(dirname "$0")/harness.sh"
source "$(dirname "$0")/trial.sh"

make_space() {
	printf '%s\n' name,role,type,min,max x,input,real,0,100 y,output,real,, wear,cost,real,, >space.csv
}

test_a_row_reaches_the_command_and_comes_back_with_its_results() {
	printf 'note,x,y,trial_status\n"a, b",1.50,stale,failed\n' |
		hone trial -- sh -c 'cat >stdin; echo warming up; echo "y = $1"' sh '<{x}>' >out.csv
	grep -Eq '^"a, b",1.50,<1.50>,ok,t[0-9a-f]{16},[0-9.e-]+,$' out.csv || fail "$(cat out.csv)"
	expect_equal "$(head -n 1 out.csv)" note,x,y,trial_status,trial_id,trial_seconds,trial_reason
	grep -q '^"a, b",1.50,' stdin
	expect_equal "$(points 2 | hone trial -- printf 'a,b\n%s,7\n' '{x}' | cut -d, -f1-3 | xargs)" 'x,a,b 1,1,7 2,2,7'
	expect_equal "$(points 0 | hone trial -- false | rows)" 0
}

test_long_work_shows_progress_only_on_a_terminal() {
	points 3 >points.csv
	script rig <<<'[ "$1" != 1 ] || sleep 2; echo y=1'
	hone trial points.csv -- ./rig '{x}' 2>unwatched >/dev/null &
	command script -qec 'hone trial points.csv -- ./rig {x} >/dev/null' /dev/null >watched
	wait
	grep -Eq '1 done; 2 to go, about [0-9]+ s left' watched || fail "$(cat watched)"
	expect_equal "$(cat unwatched)" ''
}

test_only_names_in_braces_are_filled() {
	points 1 | hone trial -- sh -c 'printf "%s\n" "$@" >words; echo y=1' sh '{X}{x}' '${x}' '{ x }' '{}' '{1}' '{"a":{x}}' >/dev/null
	expect_equal "$(paste -sd ' ' words)" '11 ${x} { x } {} {1} {"a":1}'
	points 1 | expect_exit 2 '\{z\} names no column' hone trial -- echo '{z}'
}

test_cells_stay_text() {
	local cell shell
	for cell in '$(touch hit)' '`touch hit`' 'a; touch hit' "'; touch hit; '" 'a > hit' $'a\ntouch hit' '{x} * &'; do
		printf 'x\n"%s"\n' "$cell" >points.csv
		hone trial points.csv -- sh -c 'printf %s "$1" >got; echo y=1' sh '{x}' >/dev/null
		expect_equal "$(<got)" "$cell"
		expect_exit 2 'line 2, column x: a shell would' hone trial points.csv -- sh -c 'echo y={x}'
	done
	script ssh <<<'shift; exec sh -c "$*"'
	for shell in './ssh robot echo' 'nice bash -euo pipefail -c' '/bin/sh -ec'; do
		# shellcheck disable=SC2086
		expect_exit 2 'a shell would' hone trial points.csv -- $shell 'echo y={x}'
	done
	[[ ! -e hit ]] || fail 'a cell was run'
	expect_equal "$(printf 'x\nP(Ph)3 dry\n' | hone trial -- sh -c 'echo "y={x}"' | cells y)" 'P(Ph)3 dry'
}

test_a_failed_trial_is_a_row_with_its_cost_and_reason() {
	make_space
	script rig <<'END'
echo wear=3
case $1 in
1) echo y=1; echo jammed >&2; exit 4 ;;
2) echo 'not converged' ;;
3) echo y=nan ;;
4) kill -ABRT $$ ;;
5) printf '%s\n' diverged 'srun: error: task 0: Exited' 'parallel: This job failed:' 'srun solve' >&2; exit 1 ;;
6) echo all is well; echo y=6 ;;
esac
END
	ulimit -c 0
	points 6 | hone trial --space space.csv -- ./rig '{x}' >out.csv 2>said
	expect_equal "$(listed y out.csv) / $(listed wear out.csv)" '- - - - - 6 / 3 3 3 3 3 3'
	expect_equal "$(listed trial_status out.csv)" 'failed failed failed failed failed ok'
	expect_equal "$(cells trial_reason out.csv | paste -sd '|')" \
		'exit 4: jammed|no result for y: not converged|bad result y=nan|signal 6 (Aborted)|exit 1: diverged|'
	grep -q jammed said
}

test_the_first_success_names_the_columns() {
	make_rig
	echo 1 >exit-1
	expect_equal "$(points 3 | hone trial -- ./rig '{x}' | listed y)" '- 20 30'
}

test_results_may_repeat_inputs_but_not_change_them() {
	expect_equal "$(printf 'x\n0.12345\n' | hone trial -- echo x=0.123 y=1 | cut -d, -f1,2 | xargs)" 'x,y 0.12345,1'
	points 1 | expect_exit 2 'may not change inputs' hone trial -- echo x=2 y=1
}

test_a_broken_rig_records_nothing_and_stops() {
	make_rig
	echo 255 >exit-2
	points 3 >points.csv
	start_trial --journal journal --retries 2 -- ./rig '{x}'
	expect_trial_ends 2
	grep -q 'rig is broken' said
	expect_equal "$(listed x out.csv) / $(ran)" '1 / 1 2'
	rm exit-2
	expect_equal "$(hone trial points.csv --journal journal -- ./rig '{x}' | listed y) / $(ran)" '10 20 30 / 1 2 2 3'
	expect_exit 2 'cannot start ./absent' hone trial points.csv -- ./absent
	expect_exit 2 'rig is broken' hone trial points.csv -- sh -c ./absent
	expect_exit 2 'rig is broken' hone trial points.csv -- sh -c 'exit "${SLURM_EXIT_ERROR:-1}"' # as srun with no node
}

test_a_long_run_of_failures_stops_and_is_taken_back() {
	points 30 >points.csv
	script rig <<<'echo "$1" >>ran; [ "$1" -le 2 ] || [ -e mended ] || exit 1; echo y=1'
	start_trial --journal journal -- ./rig '{x}'
	expect_trial_ends 2
	grep -q '20 trials in a row failed' said
	expect_equal "$(listed x out.csv) $(wc -l <ran)" '1 2 22'
	expect_equal "$(hone trial points.csv --max-failures 29 -- ./rig '{x}' | rows)" 30
	touch mended && : >ran
	expect_equal "$(hone trial points.csv --journal journal -- ./rig '{x}' | grep -c ,ok,) $(wc -l <ran)" '30 28'
}

test_jobs_run_together_and_rows_keep_their_order() {
	make_rig
	points 5 >points.csv
	touch hold-{1,2,3}
	start_trial --jobs 3 -- ./rig '{x}'
	await has_lines 3 ran
	expect_equal "$(sort ran | xargs)" '1 2 3'
	rm hold-{2,3}
	await has_lines 5 ran
	rm hold-1
	expect_trial_ends 0
	expect_equal "$(listed y out.csv)" '10 20 30 40 50'
}

test_hundreds_of_jobs_raise_the_limit_on_open_files() {
	(ulimit -Sn 64 && points 200 | hone trial --jobs 200 -- echo 'y={x}') | cells y | cmp - <(seq 200)
	(ulimit -n 64 && points 1 | expect_exit 2 'lower --jobs' hone trial --jobs 200 -- echo y=1)
}

test_a_timeout_ends_the_whole_group_even_if_it_ignores_sigterm() {
	script rig <<<'trap "" TERM; sleep 600 & echo $! >grandchild; wait'
	await times_out_with_a_grandchild
	expect_equal "$(cells trial_status out.csv)" timeout
	await is_gone "$(<grandchild)"
}

times_out_with_a_grandchild() {
	points 1 | hone trial --timeout 0.3 -- ./rig >out.csv && [[ -s grandchild ]]
}

test_a_daemon_that_holds_the_pipe_delays_nothing() {
	expect_equal "$(points 1 | hone trial -- sh -c 'sleep 600 & echo $! >daemon; echo y=1' | cells y)" 1
	kill "$(<daemon)"
}

test_retries_add_up_their_cost() {
	make_space
	script rig <<<'echo "$1" >>ran; echo wear=2; [ "$1 $(grep -c 1 ran)" = "1 2" ] && echo y=1'
	points 2 | hone trial --space space.csv --retries 2 -- ./rig '{x}' >out.csv
	expect_equal "$(sort ran | xargs) / $(listed trial_status out.csv) / $(listed wear out.csv)" '1 1 2 2 2 / ok failed / 4 6'
}

seeded() {
	printf 'x\n1\n1\n2\n' | hone trial --repeat 2 "$@" -- echo 'y={seed}' 'id={trial_id}' | cut -d, -f1-4
}

test_ids_and_seeds_follow_from_the_seed_and_differ_otherwise() {
	seeded --seed 1 >one.csv
	seeded --seed 1 --jobs 3 | cmp - one.csv
	expect_equal "$(listed x one.csv)" '1 1 1 1 2 2'
	expect_equal "$(cells id one.csv)" "$(cells trial_id one.csv)"
	{ cat one.csv && seeded --seed 2 && seeded && seeded; } | grep -v ^x >all
	expect_equal "$(cut -d, -f2 all | sort -u | wc -l) $(cut -d, -f4 all | sort -u | grep -c '^[a-z]')" '24 24'
	printf 'x\n7\n' | hone trial --seed 1 -- echo y=1 | hone merge one.csv - >/dev/null
}

test_each_trial_gets_a_folder_a_deck_and_its_logs() {
	local id
	printf 'load {x} ${HOME} { x }\n' >deck.in
	script solver <<<'cat deck.in; echo warning >&2; [ ! -e stale ] && touch stale && [ "$1" = 1 ] && cat "$2"'
	echo y=5 >answer-1
	points 2 | hone trial --workdir 'my work' --template deck.in --retries 1 -- ./solver '{x}' './answer-{x}' >out.csv 2>said
	expect_equal "$(listed y out.csv) $(listed trial_reason out.csv) $(wc -c <said)" '5 - - exit 1: warning 0'
	id=$(cells trial_id out.csv | tail -n 1)
	expect_equal "$(cat "my work/$id"/{deck.in,stdout,stderr} | paste -sd '|')" 'load 2 ${HOME} { x }|load 2 ${HOME} { x }|warning'
	[[ -s "my work/$id.1/stderr" ]] || fail 'the first attempt is gone'
	printf '\n{nope}\n' >deck.in
	points 1 | expect_exit 2 'deck.in, line 2: \{nope\}' hone trial --workdir work --template deck.in -- ./solver
}

test_a_recorded_table_is_replayed() {
	printf '%s\n' 'x;gait;y' '1,0;Walk;5' '2;walk;6' '1;walk;7' '3;walk;NA' >recorded.csv
	printf '%s\n' gait,x walk,{1,1,1,2.0,3,4} | hone trial --lookup recorded.csv >out.csv
	expect_equal "$(listed y out.csv) / $(listed trial_status out.csv)" '5 7 5 6 - - / ok ok ok ok failed failed'
	expect_equal "$(points 60 | hone trial --lookup <(printf 'x,y\n60,1\n') | rows)" 60
	points 1 | expect_exit 2 'shares no column' hone trial --lookup <(printf 'a,y\n1,1\n')
}

test_a_bad_point_stops_the_run_and_keeps_those_before() {
	make_space
	make_rig
	printf 'x\n1\nwide\n3\n' >points.csv
	start_trial --space space.csv -- ./rig '{x}'
	expect_trial_ends 2
	grep -q 'points.csv, line 3, column x' said
	expect_equal "$(listed y out.csv) $(ran)" '10 1'
}

test_mistakes() {
	points 1 >points.csv
	expect_exit 2 'give a command' hone trial points.csv
	expect_exit 2 'takes no command' hone trial points.csv --lookup points.csv -- true
	expect_exit 2 'needs a --workdir' hone trial points.csv --template points.csv -- true
	expect_exit 2 'header' hone trial /dev/null -- true
	expect_exit 2 'no shell is used' hone trial points.csv -- 'echo y=1'
}

run_tests
