#!/usr/bin/env bash
# hone errormap, and filter with its map.
# shellcheck disable=SC2119 # the helpers take stdin
source "$(dirname "$0")/harness.sh"
source "$(dirname "$0")/tables.sh"

# An eighth of the square.
CORNER='(x > 0.7 && z < 0.4)'

misses_in_a_corner() {
	square wait,action,real,0,1,
	points 300 | measure miss "(chance() < ($CORNER ? 0.8 : 0.03))" >tested.csv
}

map() {
	hone errormap --space space.csv --seed 1 "$@" >model.csv
}

test_the_map_is_over_inputs_only() {
	misses_in_a_corner
	map --threads 1 tested.csv
	hone errormap --space space.csv --seed 1 --threads 3 tested.csv | cmp - model.csv
	expect_equal "$(printf 'x,z\n0.9,0.1\n0.1,0.9\n' | predict | mean "(miss_prob > 0.5) == $CORNER")" 1
}

test_filter_streams_and_favours_misses_but_gives_up_nowhere() {
	misses_in_a_corner
	map tested.csv
	hone sample --space space.csv --seed 2 | pick 400 >picks.csv
	expect_equal "$(head -n 1 picks.csv) $(distinct picks.csv)" 'x,z,wait 400'
	expect_number "$(mean "$CORNER" <picks.csv) > 0.4"
	expect_number "$(mean 'x < 0.4 && z > 0.6' <picks.csv) > 0.01"
	points 5000 2 | pick 400 | cmp - picks.csv
	expect_equal "$(hone sample --space space.csv | pick 10000000 | head -n 3 | rows)" 2
	expect_equal "$(points 30 | pick 25 | distinct) $(points 30 | pick 99 | distinct)" '25 30'
}

test_with_no_tolerance_the_size_of_the_error_is_learned() {
	square
	points 100 | measure y,y_pred '0, x ^ 4' | hone test --space space.csv | map
	expect_equal "$(printf 'x,z\n0.1,0.5\n' | predict | mean 'abs(error_size_pred) < 0.1')" 1
	expect_number "$(hone sample --space space.csv --seed 2 | pick 200 | mean x) > 0.65"
}

test_a_map_with_no_misses_or_no_tests_lets_all_through() {
	local count
	square
	for count in 0 30; do
		points "$count" | measure miss 0 | map
		expect_equal "$(points 100 2 | pick 20)" "$(points 20 2)"
	done
}

test_explain_names_a_planted_region_and_no_other() {
	misses_in_a_corner
	hone errormap --space space.csv --seed 1 --explain tested.csv >out
	grep -Eq '^Region 1: x from 0\.(6[5-9]|7[0-4]?)[0-9]* to 1, z from 0 to 0\.(3[5-9]|4)[0-9]*$' out || fail "$(<out)"
	grep -Eq '^  [0-9.]+% of the tests; [0-9]+ of [0-9]+ missed: [6-9][0-9]\.[0-9]%' out || fail "$(<out)"
	expect_equal "$(grep -c ^Region out)" 1
	points 300 | measure miss '(chance() < 0.2)' | hone errormap --space space.csv --seed 1 --explain >out
	grep -q '^No region stands out' out || fail "$(<out)"
}

test_bad_input() {
	square
	expect_exit 2 "no column 'miss'.*hone test" map <<<x,z,y
	expect_exit 2 "line 1: no column 'z'" map <<<x,miss
	expect_exit 2 "line 2, column miss: 'near'" map <<<$'x,z,miss\n1,1,near'
	expect_exit 2 'space' hone errormap
	map <<<x,z,miss
	expect_exit 2 'error map' pick 1 --by variance <<<x,z
	space wait,action,real,0,1, y,output,real,,,
	expect_exit 2 'only actions' map <<<wait,miss
}

run_tests
