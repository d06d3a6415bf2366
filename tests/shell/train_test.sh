#!/usr/bin/env bash
# hone train, judged by what its models predict.
# shellcheck disable=SC2016,SC2119 # the quoted programs are awk, and the helpers take stdin
source "$(dirname "$0")/harness.sh"
source "$(dirname "$0")/tables.sh"

HILL='sin(3 * x) + z * z'

hill_error() {
	points 100 2 | predict | mean "abs(y_pred - ($HILL))"
}

test_every_type_and_role_with_several_outputs() {
	space x,input,real,-1,1, re,input,log,1e2,1e6, legs,input,int,2,6, 'dose,input,real,,,0.5|1|2' wet,input,bool,,, \
		'gait,input,choice,,,walk|trot|hop' wait,action,real,0,2, y,output,real,,, size,output,log,,, \
		goal,output,bool,,, kind,output,choice,,, wear,cost,real,,, 'x + wait <= 2.5,constraint,,,,'
	truth() {
		measure y,size,goal,kind,wear 'x + log(re) / 5 + legs / 2 + dose + wet + (gait == "hop") + wait,
			exp(5 * x), (wait > 1 ? "yes" : "no"), (gait == "walk" ? "slow" : wet ? "slips" : "fast"), legs'
	}
	points 60 | truth | train --learner gp
	points 100 2 | truth | predict >out
	expect_number "$(mean 'abs(y_pred - y)' <out) < 0.1"
	expect_number "$(mean 'abs(log(size_pred / size))' <out) < 0.1"
	expect_number "$(mean 'goal_pred == (goal == "yes")' <out) > 0.85"
	expect_number "$(mean 'kind_pred == kind' <out) > 0.9"
	expect_number "$(mean 'abs(kind_prob_slow + kind_prob_slips + kind_prob_fast - 1)' <out) < 1e-6"
	expect_number "$(mean 'abs(wear_pred - wear)' <out) < 0.3"
}

test_a_weight_says_how_much_a_row_counts() {
	square w,weight,real,,,
	points 40 | measure y,w 'x + (NR % 2 ? 0 : 1), (NR % 2 ? 1 : 0.001)' | train --learner gp
	expect_number "$(points 50 2 | predict | mean 'abs(y_pred - x)') < 0.1"
}

test_each_learner_learns_and_threads_change_nothing() {
	local learner
	square
	points 120 | measure y "$HILL" >trials.csv
	for learner in auto nets backprop gp forest boost; do
		train --learner "$learner" --threads 1 <trials.csv
		hone train -qs space.csv --seed 1 --learner "$learner" --threads 3 trials.csv | cmp - model.csv
		expect_number "$(hill_error) < 0.1"
		[[ $learner == auto ]] || expect_equal "$(sed -n 's/^learner,//p' model.csv | head -n 1)" "$learner"
	done
}

test_a_space_is_inferred_from_the_table() {
	space x,input,real,0,1, 'gait,input,choice,,,walk|trot' y,output,real,,,
	points 30 | each '{ print NR - 2, $0, x + (gait == "trot"), "t" NR, 0.1 * NR, 7, NR == 5 ? "windy" : "" }' \
		'print "", $0, "y,trial_id,trial_seconds,y_pred,note"' >trials.csv
	expect_exit 0 'learned y from x, gait on 30 rows' hone train --output y trials.csv
	expect_exit 0 'learned y from x on 30 rows' hone train --output Y --input x trials.csv
	expect_exit 0 'learned (y, gait|gait, y) from x on' hone train --output y --output gait --learner gp trials.csv
	hone train -q --output y trials.csv >model.csv
	expect_number "$(printf 'x,gait\n0.5,trot\n' | predict | mean 'abs(y_pred - 1.5)') < 0.02"

	printf 'x,gait\n2,hop\n' >pool.csv
	expect_exit 2 "'hop' is not one of the levels" predict pool.csv
	hone train -q --output y --pool pool.csv trials.csv >model.csv
	expect_number "$(predict pool.csv | mean y_sd) > 0.1"
}

test_bad_input_gets_one_message_and_no_model() {
	square
	refused() {
		printf '%b' "$1" >bad.csv
		expect_exit 2 "^hone train: $2" hone train --space space.csv bad.csv
		expect_equal "$(hone train --space space.csv bad.csv 2>&1 | wc -l)" 1
	}
	refused 'x,y\n1,2\n' "bad.csv, line 1: no column 'z'"
	refused 'x,z\n1,1\n' "bad.csv, line 1: no column 'y'"
	refused 'x,z,y\n1,1,2\n1,one,2\n' "bad.csv, line 3, column z: 'one' is not a number"
	refused 'x,z,y\n1,1,2\n1,1\n' 'bad.csv, line 3: a ragged row'
	refused 'x,z,y\n1,1,<5\n' 'bad.csv, line 2, column y: .* a bound'
	refused '' 'bad.csv is empty'
	expect_exit 2 'lerner' hone train --space space.csv --lerner gp
	expect_exit 2 'svm' hone train --space space.csv --learner svm
	expect_exit 2 'either --space' hone train
	space x,input,real,1,0, y,output,real,,,
	expect_exit 2 'space.csv, line 2, column m' hone train --space space.csv bad.csv
}

test_a_file_as_a_spreadsheet_saves_it_gives_the_same_model() {
	square
	points 15 | measure y "$HILL" >trials.csv
	train <trials.csv
	{ printf '\xef\xbb\xbfMonday;;;\r\n;;;\r\n X ;Z;Y;\r\n' && tail -n +2 trials.csv | tr ,. ';,' | sed 's/$/;\r/'; } >saved.csv
	tr , '\t' <space.csv | iconv -t UTF-16 >saved-space.csv
	hone train -q --space saved-space.csv --seed 1 saved.csv | cmp - model.csv
}

test_repeated_inputs_give_their_mean_and_noise() {
	local learner
	square
	{ echo x,z && for _ in {1..20}; do printf '%s\n' 0.2,0.2 0.8,0.8; done; } | measure y 'x + 0.1 * (-1) ^ int(NR / 2)' >trials.csv
	for learner in auto gp nets; do
		train --learner "$learner" <trials.csv
		predict trials.csv >out
		expect_number "$(mean 'abs(y_pred - x)' <out) < 0.07"
		expect_number "$(mean 'abs(y_noise - 0.1)' <out) < 0.04"
	done
}

test_nan_and_infinity_are_missing() {
	square
	{ points 30 | measure y "$HILL" && printf '%s\n' 0.5,0.5,NaN 0.4,0.5,inf 0.3,0.5,-Infinity inf,0.5,1 NA,0.5,1; } >trials.csv
	expect_exit 0 'y is missing in 3' hone train --space space.csv trials.csv
	train <trials.csv
	expect_number "$(hill_error) < 0.02"
	hone train -q --output y trials.csv >model.csv
	expect_number "$(hill_error) < 0.02"
}

test_units_do_not_matter() {
	local unit
	space x,input,real,0,1e-6, z,input,real,1e6,2e6, y,output,real,,,
	for unit in 1e-12 1e12; do
		points 30 | measure y "$unit * (sin(3e6 * x) + (z / 1e6) ^ 2)" | train
		expect_number "$(points 100 2 | predict | mean "abs(y_pred / $unit - sin(3e6 * x) - (z / 1e6) ^ 2)") < 0.02"
	done
}

test_constant_inputs_and_outputs() {
	local learner
	printf '%s\n' x,z,y,flat,goal 0.{1..9} | sed '1!s/.*/&,5,&,7,yes/' >trials.csv
	for learner in auto nets backprop gp forest boost; do
		hone train -q -o y -o flat -o goal --learner "$learner" --seed 1 trials.csv >model.csv
		expect_equal "$(predict trials.csv | mean 'flat_pred == 7 && goal_pred == 1 && y_pred > 0 && y_pred < 1')" 1
		expect_equal "$(pick 3 trials.csv | distinct)" 3
	done
}

test_failed_trials_are_not_results() {
	square
	points 40 | measure y,trial_status "(x > 0.7 ? -999 : $HILL), (x > 0.85 ? \"timeout\" : x > 0.7 ? \"failed\" : \"ok\")" | train
	printf 'x,z\n0.3,0.5\n0.95,0.5\n' | predict >out
	expect_number "$(mean "abs(y_pred - ($HILL))" <out) < 0.3"
	expect_equal "$(mean '(trial_failure > 0.5) == (x > 0.7)' <out)" 1
}

test_two_results_that_agree_leave_doubt() {
	square
	printf 'x,z,y\n0.1,0.1,3\n0.2,0.1,3\n' | train
	expect_number "$(printf 'x,z\n0.9,0.9\n' | predict | mean y_sd) > 0.1"
}

run_tests
