#!/usr/bin/env bash
# shellcheck source=tests/shell/harness.sh
source "$(dirname "$0")/harness.sh"

# table NAME ROW...
table() {
	printf '%s\n' "${@:2}" >"$1"
}

expect_table() {
	expect_equal "$1" "$(printf '%s\n' "${@:2}")"
}

test_columns_are_matched_by_name() {
	table a x,y 1,2
	table b 'Y; z ;x' '3,5;"a;b";4'
	expect_table "$(hone merge a - <b)" x,y,z 1,2, '4,3.5,"a;b"'
}

test_replicates_stay_and_a_table_twice_adds_nothing() {
	table a x,y 1,2 1,2 3,4
	table b y,x,y_pred 2.0,1,7 2,1e0,7 2,1,7
	expect_table "$(hone merge a a)" x,y 1,2 1,2 3,4
	hone merge a b >c
	expect_table "$(<c)" x,y,y_pred 1,2, 1,2, 3,4, 1,2,7
	hone merge c a b c | cmp - c
	hone merge --into c a b
	expect_equal "$(rows c)" 4
}

test_an_id_is_one_trial() {
	table a trial_id,x,y,hit,trial_seconds t1,1,0.30000000000000004,1,5 t2,1,2,0,5
	table b trial_id,x,y,hit,trial_seconds,y_pred,note t1,1.0,0.3,TRUE,6,9,fine t3,1,2,0,5,9,
	expect_equal "$(hone merge - b <a | cells trial_id | xargs)" 't1 t2 t3'
	expect_equal "$(hone merge a b a | cells trial_id | xargs)" 't1 t2 t3'
}

test_one_id_with_two_results_is_an_error() {
	table a trial_id,x,y t1,1,2
	table b trial_id,x,y t0,5,5 t1,1,2.0000001
	table blank trial_id,x,y t1,1,
	expect_exit 2 'b, line 3, column y: trial t1 .* a, line 2' hone merge a b
	expect_exit 2 'trial t1' hone merge blank a
	expect_exit 2 '^t0,5,5$' hone merge --into a <(cat b)
	expect_table "$(<a)" trial_id,x,y t1,1,2
}

test_into_fills_blanks() {
	table a trial_id,x,y t1,1, t2,2,4
	table b trial_id,y,note t1,3, t2,,windy
	hone merge --into a b
	hone merge --into a b
	expect_table "$(<a)" trial_id,x,y,note t1,1,3, t2,2,4,windy
}

test_keep_thins_only_the_first() {
	{ echo x && seq 200; } >a
	{ echo x && seq 1001 1100; } >b
	hone merge --keep 0.5 --seed 1 a b >c
	expect_equal "$(rows c)" 200
	expect_equal "$(tail -n 100 c)" "$(seq 1001 1100)"
	hone merge --keep 0.5 --seed 1 a b | cmp - c
	[[ $(hone merge --keep 0.5 --seed 2 a b) != "$(<c)" ]] || fail "the seed does nothing"
	hone merge --keep 0 a b | cmp - b
	expect_exit 2 'keep' hone merge --keep 0.5 --into a b
}

test_set_marks_only_incoming_rows() {
	table a x,trial_round 1,0
	printf 'x\n2\n' | hone merge --into a --set trial_round=1 --set note=a=b
	expect_table "$(<a)" x,trial_round,note 1,0, 2,1,a=b
	expect_exit 2 'NAME=VALUE' hone merge --set round a
}

test_a_dead_stage_changes_nothing() {
	expect_exit 2 'no header' hone merge --into new </dev/null
	[[ ! -e new ]] || fail "the file was made"
	echo x,y | hone merge --into new
	expect_table "$(<new)" x,y
}

test_rows_before_a_cut_are_saved() {
	expect_exit 2 'cut short' hone merge --into a <(printf 'x,y\n1,2\n3')
	expect_table "$(<a)" x,y 1,2
}

test_rows_that_find_no_room_go_to_stderr() {
	table a x,y 1,2
	expect_exit 2 '^3,4$' bash -c 'ulimit -f 0 && printf "x,y\n3,4\n" | hone merge --into a'
	expect_exit 2 '^3,4$' hone merge --into no/folder <(printf 'x,y\n3,4\n')
	expect_table "$(<a)" x,y 1,2
	expect_equal "$(ls -A)" a
}

test_into_keeps_the_mode_and_the_link() {
	table a x 1
	chmod 640 a
	ln -s a link
	printf 'x\n2\n' | hone merge --into link
	expect_equal "$(stat -c %a a) $(readlink link) $(rows a)" '640 a 2'
}

test_into_keeps_the_original_if_it_had_titles() {
	table a 'Rig B, gain 1.5' '' 'x;y' '1,5;2'
	cp a before
	printf 'x,y\n3,4\n' | hone merge --into a
	printf 'x,y\n5,6\n' | hone merge --into a
	expect_table "$(<a)" x,y 1.5,2 3,4 5,6
	cat a.* | cmp - before
}

test_twenty_at_once_lose_nothing() {
	local i pids=()
	for i in {1..20}; do
		printf 'x,c%s\n%s,1\n' "$i" "$i" | hone merge --into all &
		pids+=($!)
	done
	for i in "${pids[@]}"; do wait "$i"; done
	expect_equal "$(cells x all | sort -n)" "$(seq 20)"
	expect_equal "$(ls -A)" all
}

test_a_slow_pipe_is_saved_as_it_comes_and_outlasts_ctrl_c() {
	mkfifo pipe
	env --default-signal=INT hone merge --into a <pipe &
	local merge=$!
	exec 3>pipe
	printf 'x,y\n1,2\n' >&3
	await grep -q 1,2 a
	printf 'x,y\n5,6\n' | hone merge --into a
	kill -INT "$merge"
	echo 1,2 >&3
	exec 3>&-
	wait "$merge"
	expect_table "$(<a)" x,y 1,2 5,6 1,2
}

test_it_streams() {
	mkfifo pipe
	hone merge <pipe >out &
	exec 3>pipe
	echo x,y >&3
	await grep -q x,y out
	echo 1,2 >&3
	await grep -q 1,2 out
	exec 3>&-
	wait $!
	expect_equal "$(hone merge <(echo x && yes 1) | head -n 3 | xargs)" 'x 1 1'
}

test_more_files_than_descriptors() {
	local i
	for i in {1..60}; do table "part$i" x "$i"; done
	expect_equal "$(ulimit -n 20 && hone merge part* | rows)" 60
}

test_many_ids_are_checked_from_the_scratch_file() {
	seq 60000 | awk 'BEGIN { print "trial_id,x,note" } { print "t" $1 "," $1 ",some words to fill the row" }' >a
	hone merge a <(head -n 1 a && tail -n +2 a | tac) | cmp - a
	hone merge --into b a a
	cmp a b
	table c trial_id,x t7,8
	expect_exit 2 "'8' here but '7' in a, line 8" hone merge a c
}

run_tests
