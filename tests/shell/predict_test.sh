#!/usr/bin/env bash
# hone predict, and the model file that it reads.
# shellcheck disable=SC2119 # the helpers take stdin
source "$(dirname "$0")/harness.sh"
source "$(dirname "$0")/tables.sh"

slope() {
	square
	points 20 | measure y 'x + 2 * z' | train --learner gp
}

test_other_columns_pass_and_stale_ones_are_replaced() {
	slope
	printf '%s\n' 'note,Z,y_pred,x' '"a, ""b""",0.50,99,1e-1' | predict >out
	expect_equal "$(head -n 1 out)" note,Z,y_pred,x,y_sd,y_noise
	grep -Eq '^"a, ""b""",0.50,1\.(09|1)[0-9]*,1e-1,' out || fail "$(<out)"
	predict out | cmp - out
}

test_a_missing_input_gives_no_prediction() {
	slope
	printf 'x,z\n,1\nNaN,1\ninf,1\n' >points.csv
	expect_exit 0 '3 of 3 rows lack an input' predict points.csv
	expect_equal "$(predict points.csv 2>/dev/null | cells y_pred | tr -d '\n')" ''
	expect_equal "$(echo x,z | predict)" x,z,y_pred,y_sd,y_noise
}

test_doubt_grows_away_from_the_data_and_noise_is_found() {
	square
	points 120 | each 'x < 0.5' print | measure y 'sin(9 * x) + 0.1 * noise()' | train
	expect_number "$(printf 'x,z\n0.9,0.5\n' | predict | mean y_sd) > 3 * $(printf 'x,z\n0.25,0.5\n' | predict | mean y_sd)"
	expect_number "$(printf 'x,z\n0.25,0.5\n' | predict | mean 'abs(y_noise - 0.1)') < 0.04"
}

test_actions_are_set_for_a_wish_whatever_the_threads() {
	space x,input,real,0,1, wait,action,real,0,1, y,output,real,,,
	points 30 | measure y '1 - (wait - x) ^ 2' | train --learner gp
	expect_number "$(points 20 2 | predict --maximize y | mean 'abs(wait - x)') < 0.03"
	points 300 2 >points.csv
	predict --maximize y --explore --seed 1 --threads 1 points.csv >out
	predict --maximize y --explore --seed 1 --threads 3 points.csv | cmp - out
}

test_threads_change_nothing() {
	square
	points 40 | measure y 'sin(5 * x) * z' | train
	points 6000 >points.csv
	predict --threads 1 points.csv >out
	predict --threads 3 points.csv | cmp - out
}

test_it_answers_row_by_row_and_ends_with_its_reader() {
	local answer
	slope
	coproc predict
	printf 'x,z\n0,0\n' >&"${COPROC[1]}"
	read -r answer <&"${COPROC[0]}"
	read -r answer <&"${COPROC[0]}"
	echo 1,1 >&"${COPROC[1]}"
	read -r answer <&"${COPROC[0]}"
	[[ $answer == 1,1,[23].* ]] || fail "$answer"
	expect_equal "$(hone sample --space space.csv | predict | head -n 3 | rows)" 2
}

test_bad_points() {
	slope
	expect_exit 2 "stdin, line 1: no column 'z'" predict <<<x
	expect_exit 2 "stdin, line 3, column z: 'high' is not a number" predict <<<$'x,z\n1,1\n1,high'
	expect_exit 2 'stdin, line 3: a ragged row' predict <<<$'x,z\n1,1\n1,1,1'
	expect_exit 2 'no header' predict </dev/null
	expect_exit 2 'frobnicate' predict --frobnicate
	expect_exit 2 'action' predict --maximize y <<<x,z
	expect_exit 2 'No space left' bash -c 'hone predict --model model.csv <<<x,z >/dev/full'
}

test_a_model_that_is_cut_anywhere_is_refused() {
	local size length
	slope
	size=$(wc -c <model.csv)
	for length in $(seq 20 $((size / 25)) $((size - 2))) $((size - 2)); do
		head -c "$length" model.csv >cut.csv
		expect_exit 2 '^hone predict: cut.csv, line [0-9]+.*(cut short|damaged)' hone predict --model cut.csv <<<x,z
	done
}

test_a_foreign_edited_or_newer_model_is_refused() {
	local tool
	slope
	sed 's/^x,input,real,0,1/x,input,real,0,2/' model.csv >edited.csv
	sed 's/^format,1/format,2/' model.csv >newer.csv
	gzip <model.csv >packed.csv
	cat model.csv model.csv >twice.csv
	for tool in predict filter; do
		expect_exit 2 'space.csv, line 1: this is not a hone model' hone "$tool" --model space.csv <<<x,z
		expect_exit 2 'packed.csv, line 1: .*binary' hone "$tool" --model packed.csv <<<x,z
		expect_exit 2 'edited.csv, .*checksum' hone "$tool" --model edited.csv <<<x,z
		expect_exit 2 'twice.csv, .*damaged' hone "$tool" --model twice.csv <<<x,z
		expect_exit 2 'newer.csv, line 2: .*format 2' hone "$tool" --model newer.csv <<<x,z
		expect_exit 2 'cannot open none.csv' hone "$tool" --model none.csv <<<x,z
	done
}

test_a_model_outlives_other_line_ends() {
	slope
	points 3 | predict >out
	sed -i 's/$/\r/' model.csv
	points 3 | predict | cmp - out
}

# Users keep their models: if this fails, raise the format's version and migrate, and leave the stored files alone.
test_a_stored_model_predicts_as_it_did() {
	local stored=$ROOT/tests/model/format-1
	cut -d, -f1-5 "$stored/predictions.csv" | hone predict --model "$stored/model.csv" >out
	# The last digits differ between processors.
	paste <(tr , '\n' <out) <(tr , '\n' <"$stored/predictions.csv") |
		awk -F '\t' '$1 != $2 && !(($1 - $2) ^ 2 < (1e-5 * $2) ^ 2)' >differences
	expect_equal "$(<differences)" ''
	expect_exit 0 'not score 2 rows' hone test --model "$stored/model.csv" out
}

run_tests
