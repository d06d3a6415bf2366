#!/usr/bin/env bash
# hone filter: the rules, and the ways in which picking goes wrong.
# shellcheck disable=SC2119 # the helpers take stdin
source "$(dirname "$0")/harness.sh"
source "$(dirname "$0")/tables.sh"

RULES=(gain variance variance-cost variance-noise random)

# A model that has seen only x below a half.
half_known() {
	square "$@"
	points 60 | each 'x < 0.5' print | measure y,wear 'sin(9 * x) + sin(5 * z), 1' | train --learner gp
}

# The least distance in x and z between two rows.
closest() {
	each '{ for (i = 2; i < NR; i++) { d = sqrt((x - xs[i]) ^ 2 + (z - zs[i]) ^ 2); if (least == "" || d < least) least = d }
		xs[NR] = x; zs[NR] = z } END { print least }'
}

# rounds COUNT BATCH FUNCTION: the active loop, from trials.csv.
rounds() {
	local round
	for ((round = 1; round <= $1; round++)); do
		train <trials.csv
		points 500 "$((round + 1))" | pick "$2" | measure y "$3" | hone merge --into trials.csv
	done
	train <trials.csv
}

test_each_rule_keeps_rows_as_they_came_whatever_the_threads() {
	local rule
	half_known wear,cost,real,,,
	points 3000 | measure note '"n" NR' >candidates.csv
	for rule in "${RULES[@]}"; do
		pick 4 --by "$rule" --threads 1 candidates.csv >picks.csv
		pick 4 --by "$rule" --threads 3 candidates.csv | cmp - picks.csv
		expect_equal "$(grep -cxFf picks.csv candidates.csv)" 5
		[[ $rule == random ]] || expect_number "$(mean x <picks.csv) > 0.65"
	done
	expect_number "$(pick 200 --by random candidates.csv | mean 'x < 0.5') > 0.35"
}

test_variance_takes_the_highest_doubt() {
	half_known
	points 200 | predict >candidates.csv
	expect_equal "$(pick 3 --by variance candidates.csv)" "$(hone filter --by y_sd -n 3 candidates.csv)"
}

test_rules_that_weigh_cost_buy_cheaper_trials() {
	local rule
	square wear,cost,real,,,
	points 30 | measure y,wear 'sin(9 * x) * sin(9 * z), exp(5 * x)' | train --learner gp
	points 500 2 >candidates.csv
	for rule in gain variance-cost; do
		expect_number "$(pick 6 --by $rule candidates.csv | mean x) < $(pick 6 --by $rule --cost-weight 0 candidates.csv | mean x) - 0.1"
	done
	expect_number "$(pick 50 --max-cost 20 candidates.csv | predict | each '{ sum += wear_pred } END { print sum }') <= 20.001"
}

test_variance_noise_keeps_away_from_noise() {
	square
	points 200 | measure y 'z + (x > 0.5 ? 0.5 : 0.01) * noise()' | train --learner gp
	expect_equal "$(points 500 2 | pick 10 --by variance-noise | mean 'x < 0.5')" 1
}

test_a_column_ranks_without_a_model() {
	printf '%s\n' id,score a,2 b,10 c, d,-1 e,NaN >table.csv
	expect_equal "$(hone filter --by score -n 2 table.csv | xargs)" 'id,score b,10 a,2'
	expect_equal "$(hone filter --by Score --lowest -n 9 table.csv | xargs)" 'id,score d,-1 a,2 b,10'
}

test_the_doubt_of_a_model_of_ones_own_is_enough() {
	square
	points 500 | measure y_sd '(x > 0.7 ? 1 : 0.01)' | hone filter --space space.csv -n 3 --seed 1 >picks.csv
	expect_equal "$(mean 'x > 0.65' <picks.csv)" 1
	expect_number "$(closest <picks.csv) > 0.1"
}

test_a_batch_is_spread_and_keeps_away_from_pending_points() {
	local rule
	half_known
	points 1000 2 >candidates.csv
	expect_number "$(pick 6 candidates.csv | closest) > 0.08"
	for rule in "${RULES[@]}"; do
		pick 3 --by "$rule" candidates.csv >pending.csv
		pick 3 --by "$rule" --pending pending.csv candidates.csv | hone merge pending.csv - >both.csv
		expect_equal "$(distinct both.csv)" 6
		[[ $rule != gain ]] || expect_number "$(closest <both.csv) > 0.08"
	done
}

test_a_batch_repeats_no_point() {
	local rule
	space a,input,int,1,4, 'b,input,choice,,,p|q|r' y,output,real,,,
	printf '%s\n' a,b,y 1,p,1 2,q,2 4,r,5 | train
	for rule in "${RULES[@]}"; do
		expect_equal "$(points 3000 | pick 8 --by "$rule" | distinct)" 8
	done
}

test_a_pool_that_runs_out_gives_what_is_left() {
	square
	points 20 >pool.csv
	head -n 18 pool.csv | measure y 'sin(3 * x) + z' | train
	expect_equal "$(pick 3 pool.csv | sort)" "$(sed 2,18d pool.csv | sort)"
	expect_equal "$(sed 2,18d pool.csv | pick 10 | rows)" 3
	expect_equal "$(pick 10 --pending pool.csv pool.csv)" x,z
	expect_equal "$(echo x,z | pick 10)" x,z
}

test_with_no_data_yet_picks_fill_the_space() {
	local rule
	square
	echo x,z,y | train
	expect_equal "$(points 1 | predict | cells y_pred)" ''
	expect_number "$(points 500 | pick 5 | closest) > 0.2"
	for rule in "${RULES[@]}"; do
		expect_equal "$(points 50 | pick 5 --by "$rule" | distinct)" 5
	done
}

test_a_discrete_space_too_large_to_list() {
	local rows
	mapfile -t rows < <(seq -f 'k%g,input,int,1,100,' 12 && seq -f 'c%g,input,choice,,,p|q|r|s' 4)
	space "${rows[@]}" y,output,real,,,
	points 20 | measure y 'k1 + k2' | train --learner gp
	expect_equal "$(points 1000 2 | pick 5 | grep -Ex '([0-9]+,){12}[p-s](,[p-s]){3}' | sort -u | wc -l)" 5
}

test_constraints_hold_even_where_candidates_break_them() {
	local rule
	square
	points 500 2 >candidates.csv
	half_known 'x + z <= 1,constraint,,,,'
	for rule in "${RULES[@]}"; do
		expect_equal "$(pick 6 --by "$rule" candidates.csv | each 'x + z <= 1' print | rows)" 6
	done
}

test_picks_keep_away_from_failures() {
	square
	points 40 | measure y,trial_status 'sin(9 * x) * sin(9 * z), (x > 0.6 ? "failed" : "ok")' | train
	expect_number "$(points 500 2 | pick 8 | mean 'x > 0.7') < 0.2"
}

test_picks_are_not_stuck_on_the_boundary() {
	local truth='sin(4 * x) * cos(3 * z) + u * v'
	square u,input,real,0,1, v,input,real,0,1,
	points 10 | measure y "$truth" >trials.csv
	rounds 5 6 "$truth"
	# A third of random points lie this near a face.
	expect_number "$(sed 2,11d trials.csv | mean 'abs(x - 0.5) > 0.45 || abs(z - 0.5) > 0.45 || abs(u - 0.5) > 0.45 ||
		abs(v - 0.5) > 0.45') < 0.8"
}

test_a_narrow_peak_is_found() {
	local truth='x + exp(-((x - 0.62) / 0.02) ^ 2)'
	space x,input,real,0,1, y,output,real,,,
	printf '%s\n' x 0 0.25 0.5 0.75 1 | measure y "$truth" >trials.csv
	rounds 10 4 "$truth"
	expect_number "$(printf 'x\n0.62\n' | predict | mean y_pred) > 1.4"
}

test_bad_input() {
	half_known
	expect_exit 2 "stdin, line 1: no column 'z'" pick 1 <<<x
	expect_exit 2 "stdin, line 2, column x: 'low' is not a number" pick 1 <<<$'x,z\nlow,1'
	expect_exit 2 'stdin, line 2, column x: .*needs a value' pick 1 <<<$'x,z\nNaN,1'
	expect_exit 2 'stdin, line 3: a ragged row' pick 1 <<<$'x,z\n1,1\n1'
	expect_exit 2 "space.csv, line 1: no column 'x'" pick 1 --pending space.csv <<<x,z
	expect_exit 2 "'best' is not a rule" pick 1 --by best <<<x,z
	expect_exit 2 "no column 'best'" hone filter --by best <<<x,z
	expect_exit 2 'frobnicate' pick 1 --frobnicate
	expect_exit 2 'count' pick -1
}

run_tests
