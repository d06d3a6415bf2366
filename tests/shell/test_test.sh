#!/usr/bin/env bash
# hone test, on ready predictions, on successes and on a model.
# shellcheck source=tests/shell/harness.sh
. "$(dirname "$0")/harness.sh"

# metric OUTPUT NAME: that value of the summary on stdin.
metric() {
	awk -F, -v output="$1" -v name="$2" '$1 == output && $2 == name { print $3 }'
}

joined() {
	cells "$@" | paste -sd ' '
}

numbers() {
	printf '%s\n' note,y,y_pred,y_sd,miss a,1,1.1,1,stale b,2,1,0.1,stale c,3,3,1,stale d,,4,1,stale e,4,6,2,stale
}

test_rows_gain_errors_and_misses() {
	numbers | hone test --tolerance 0.1 >tested.csv 2>notes
	expect_equal "$(head -n 1 tested.csv)" note,y,y_pred,y_sd,miss,y_error,error_size
	expect_equal "$(joined miss tested.csv)" '0 1 0  1'
	expect_equal "$(joined y_error tested.csv | cut -d ' ' -f 2-)" '-1 0  2'
	grep -q 'did not score 1 row with a missing' notes
}

test_without_a_tolerance_only_the_size_is_given() {
	numbers | hone test >tested.csv
	expect_equal "$(joined miss tested.csv)" '    '
	expect_equal "$(joined error_size tested.csv | cut -d ' ' -f 2-)" '1 0  2'
}

test_summary_of_numbers() {
	numbers | hone test --summary --tolerance y=1 >summary.csv
	expect_equal "$(head -n 1 summary.csv)" output,metric,value,low,high
	expect_number "($(metric y rmse <summary.csv) ^ 2 - 5.01 / 4) ^ 2 < 1e-20"
	expect_number "($(metric y r2 <summary.csv) + 0.002) ^ 2 < 1e-20"
	expect_equal "$(metric y coverage <summary.csv) $(metric y miss_rate <summary.csv)" '0.75 0.25'
	expect_equal "$(metric y rows <summary.csv)" 4
	numbers | hone test --summary --tolerance y=1 | cmp - summary.csv
}

test_error_size_does_not_depend_on_units() {
	printf '%s\n' a,a_pred,b,b_pred 0,1,0,0 2,2,2000,1000 | hone test >tested.csv
	expect_equal "$(joined error_size tested.csv)" '0.5 0.5'
}

test_classes_and_their_chances() {
	printf '%s\n' k,k_pred,k_prob_red,k_prob_blue,ok,ok_pred,ok_prob Red,red,0.5,0.5,yes,1,0.5 \
		blue,red,0.875,0.125,FALSE,0,0.5 >classes.csv
	expect_equal "$(hone test classes.csv | joined miss)" '0 1'
	hone test --summary classes.csv >summary.csv
	expect_equal "$(metric k accuracy <summary.csv) $(metric ok accuracy <summary.csv)" '0.5 1'
	expect_number "($(metric k log_loss <summary.csv) - log(4)) ^ 2 < 1e-20"
	expect_number "($(metric ok log_loss <summary.csv) - log(2)) ^ 2 < 1e-20"
	expect_equal "$(printf '%s\n' k,k_pred ,a a,a b,a | hone test | joined miss)" ' 0 1'
}

test_a_space_names_the_outputs_and_their_types() {
	printf '%s\n' name,role,type,min,max,levels x,input,real,0,1, k,output,choice,,, >space.csv
	printf '%s\n' k,k_pred,z,z_pred 1,3,0,0 2,2,0,9 | hone test --space space.csv --summary >summary.csv
	expect_equal "$(metric k accuracy <summary.csv)" 0.5
	expect_equal "$(cells output summary.csv | uniq)" k
}

test_a_failed_trial_is_a_miss_only_under_success() {
	printf '%s\n' goal,goal_pred,trial_status 1,1,ok 0,1,ok ,1,failed 1,1,timeout ,1,ok >trials.csv
	expect_equal "$(hone test --success goal trials.csv | joined miss)" '0 1 1 1 '
	expect_equal "$(hone test --success goal=false trials.csv | joined miss)" '1 0 1 1 '
	expect_equal "$(hone test --success goal --summary trials.csv | metric goal success)" 0.25
	expect_equal "$(hone test --summary trials.csv | metric goal rows)" 2
	expect_exit 0 '2 rows where the trial failed' hone test trials.csv
}

test_requirements_set_the_exit_status() {
	numbers >trials.csv
	hone test --require 'rmse<1.2' --require 'y:mae<1' trials.csv >/dev/null
	expect_exit 1 'the rmse of y is 1.119' hone test --require 'rmse<1' trials.csv
	expect_exit 1 'may still be' hone test --require 'rmse<1.2' --look 1 trials.csv
	expect_exit 1 '0 scored rows' hone test --require 'rmse<1' <<<y,y_pred
	expect_exit 1 '0 scored rows' hone test --success y --require 'miss_rate<1' <<<y
	expect_exit 2 'y has no success' hone test --require 'success>0.9' trials.csv
	expect_exit 2 "no output is called 'z'" hone test --require 'z:rmse<1' trials.csv
}

test_a_reader_that_leaves_hides_no_failed_requirement() {
	{ echo y,y_pred && seq -f '%g,0' 50000; } >trials.csv
	hone test trials.csv | head -n 1 >/dev/null
	expect_exit 1 'on 50000 rows' bash -o pipefail -c "hone test --require 'rmse<1' trials.csv | head -n 1"
}

test_a_row_is_handed_on_before_the_next_comes() {
	local line
	coproc hone test
	printf '%s\n' y,y_pred 1,3 >&"${COPROC[1]}"
	read -r -t 60 line <&"${COPROC[0]}" && read -r -t 60 line <&"${COPROC[0]}"
	expect_equal "$line" 1,3,2,,2
}

test_a_model_is_scored_only_on_rows_that_it_has_not_seen() {
	printf '%s\n' name,role,type,min,max,levels x,input,real,0,1, y,output,real,,, side,output,choice,,, >space.csv
	for seed in 1 2; do
		hone sample --space space.csv -n 40 --seed "$seed" |
			awk 'NR == 1 { print "x,y,side"; next } { print $1 "," 3 * $1 "," ($1 < 0.5 ? "left" : "right") }' >"$seed.csv"
	done
	hone train --space space.csv --seed 1 1.csv >model.csv
	expect_exit 1 '40 rows that the model was trained on' hone test --model model.csv --require 'rmse<9' 1.csv
	hone test --model model.csv --summary 1.csv 2.csv >summary.csv
	expect_equal "$(metric y rows <summary.csv)" 40
	expect_number "$(metric y rmse <summary.csv) < 0.05 && $(metric side accuracy <summary.csv) > 0.8"
	hone predict --model model.csv 2.csv | hone test --summary >ready.csv
	expect_equal "$(cut -d , -f 1,2 ready.csv)" "$(cut -d , -f 1,2 summary.csv)"
	expect_number "($(metric side log_loss <ready.csv) - $(metric side log_loss <summary.csv)) ^ 2 < 1e-12"
	expect_equal "$(printf '%s\n' x,y,side 0.1,0.3,middle | hone test --model model.csv | cells miss)" 1
}

test_bad_input_is_named() {
	expect_exit 2 'nothing to score' hone test <<<x,y
	expect_exit 2 'line 2, column y' hone test <<<$'y,y_pred\nabc,1.5'
	expect_exit 2 'line 2, column y' hone test --success y <<<$'y\n0.5'
	expect_exit 2 "called 'z'" hone test --tolerance z=1 <<<y,y_pred
	expect_exit 2 'not negative' hone test --tolerance -1 <<<y,y_pred
	expect_exit 2 'needs a --require' hone test --look 2
}

run_tests
