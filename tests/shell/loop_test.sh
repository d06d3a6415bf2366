#!/usr/bin/env bash
# hone loop: its methods, limits and scores, and the mistakes that it catches.
source "$(dirname "$0")/harness.sh"
source "$(dirname "$0")/rigs.sh"

test_active_learns_within_the_budget_and_goes_on() {
	make_hill
	hone loop --space space.csv --budget 18 --start 8 --batch 4 --seed 1 -- ./rig '{x}' '{y}' >out 2>said
	[[ ! -s out ]] || fail 'stdout is for data'
	expect_equal "$(cells trials run/curve.csv | xargs)" '8 12 16 18'
	expect_equal "$(grep -c '^hone loop: round [1-4]: .*rmse' said)" 4
	grep -q 'by cross-validation' said
	grep -q 'run/model.csv' said
	expect_equal "$(count trial_use train)" 18
	echo $'x,y\n0.5,0.5' | hone predict --model run/model.csv >predicted.csv
	expect_number "($(cells z_pred predicted.csv) - 1.2475) ^ 2 < 0.05 ^ 2"
	touch space.csv run/*.csv
	hill --budget 18
	hill --budget 21
	expect_equal "$(wc -l <ran.log) $(sort -u ran.log | wc -l) $(rows run/trials.csv)" '21 21 21'
}

test_the_seed_is_remembered() {
	make_hill
	hill --method passive --start 3 --batch 3 --budget 3
	hill --method passive --start 3 --batch 3 --budget 6
	hill --method passive --start 3 --batch 3 --budget 6 --dir again --seed "$(cells seed run/run.csv)"
	expect_equal "$(timeless again)" "$(timeless run)"
	expect_exit 2 'began with --seed' hill --budget 9 --seed 1
}

test_passive_sobol_is_one_sequence() {
	make_hill
	hill --method passive --design sobol --start 3 --batch 5 --budget 16
	expect_equal "$(cells x run/trials.csv | awk '{ print int(16 * $1) }' | sort -u | wc -l)" 16
}

test_failures_tests_and_replicates_count() {
	make_hill
	FAIL_ABOVE=0.7 hill --budget 31 --start 5 --batch 3 --tests 4 --repeat 2 --seed 1
	expect_equal "$(rows run/trials.csv) $(wc -l <ran.log)" '31 31'
	expect_number "$(count trial_status failed) > 0 && $(count trial_use test) >= 8"
	expect_equal "$(latest failed) $(latest source)" "$(count trial_status failed) fresh-tests"
}

test_results_that_agree_end_nothing() {
	make_hill
	hone loop --space space.csv --budget 12 --start 2 --batch 5 --seed 1 -- echo z=1
	expect_equal "$(cut -d, -f1,2 run/trials.csv | sort -u | rows)" 12
	expect_exit 1 'have not shown' hone loop --space space.csv --dir proof --rounds 2 --start 2 --batch 2 --tests 2 \
		--until 'rmse<0.1' --learner gp -- echo z=1
}

test_max_cost_is_kept_to() {
	make_hill wear,cost,real,,
	for method in active passive; do
		hill --method $method --max-cost 60 --batch 8 --dir $method --seed 1
		expect_number "$(latest cost $method) <= 60 && $(latest cost $method) > 50"
		expect_equal "$(latest cost $method)" "$(cells wear $method/trials.csv | awk '{ sum += $1 } END { print sum }')"
	done
}

test_a_pool_runs_out() {
	printf '%s\n' colour,size,mass {red,blue},{1,2,3,4,5},1 | awk -F, -v OFS=, 'NR > 1 { $3 = $2 * length($1) } 1' >table.csv
	for method in active regional passive; do
		expect_exit 0 'nothing left to try in the pool' hone loop --pool table.csv --output mass --lookup table.csv \
			--method $method --budget 50 --start 3 --batch 2 --tests 2 --dir $method --learner gp
		expect_equal "$(cut -d, -f1-3 $method/trials.csv | sort)" "$(sort table.csv)"
	done
}

test_the_first_design_is_spread_over_a_pool() {
	printf '%s\n' x,z {1..80},1 >table.csv
	hone loop --pool table.csv --output z --lookup table.csv --start 4 --rounds 1 --seed 1 --learner gp
	expect_equal "$(cells x run/trials.csv | awk '{ print int(($1 - 1) / 20) }' | sort -n | xargs)" '0 1 2 3'
}

test_recorded_results_say_that_an_output_is_a_class() {
	printf '%s\n' x,junk {1..12},{5,6} >pool.csv
	awk -F, '{ print $1 "," (NR == 1 ? "size" : $1 > 6 ? "large" : "small") }' pool.csv | uniq >table.csv
	hone loop --pool pool.csv --input x --output size --lookup table.csv --start 10 --rounds 1 --learner forest
	expect_equal "$(cells type run/space.csv | xargs) $(count trial_status ok)" 'real choice 10'
}

test_a_test_file_only_scores() {
	make_hill
	hone sample --space space.csv -n 20 --seed 2 | hone trial -- ./rig '{x}' '{y}' >held.csv
	hill --budget 12 --start 8 --batch 4 --test held.csv
	expect_equal "$(latest source) $(count trial_use train) $(rows run/trials.csv)" 'test-file 12 12'
	hill --budget 18 --method regional --batch 3 --tests 3 --test held.csv
	expect_equal "$(hone inspect --model run/model.csv --part kind | cells rows)" 18
	expect_equal "$(latest z_rmse)" "$(hone test --model run/model.csv --summary held.csv | grep z,rmse | cut -d, -f3)"
}

test_until_stops_on_proof_and_exits_1_without() {
	make_hill
	expect_exit 0 'tests show that rmse<0.3' hill --budget 400 --start 16 --until 'rmse<0.3' --seed 1
	expect_number "$(rows run/trials.csv) < 400"
	expect_equal "$(latest verdict)" met
	local spent
	spent=$(wc -l <ran.log)
	hill --budget 400 --until 'rmse<0.3'
	expect_equal "$(wc -l <ran.log)" "$spent"
	expect_exit 1 'have not shown' hill --budget 20 --until 'rmse<1e-12' --dir short
	expect_equal "$(rows short/trials.csv)" 20
}

shooter() {
	hone loop --space space.csv --maximize goal --start 60 --batch 30 --tests 30 --budget 210 --seed 1 --threads 1 \
		--quiet --stream "$@" -- ./shoot
}

test_regional_learns_a_policy() {
	make_shooter
	shooter --method regional
	expect_equal "$(latest source) $(count trial_use test) $(rows run/trials.csv)" 'fresh-tests 90 210'
	expect_number "$(latest goal_success) >= 0.9"
	expect_equal "$(hone inspect --model run/model.csv --part kind | cells rows)" 210
	expect_equal "$(hone inspect --model run/misses.csv --part kind | cells kind)" misses
}

test_the_paper_keeps_the_size_of_the_training_set() {
	make_shooter
	shooter --paper --learner forest
	expect_equal "$(hone inspect --model run/model.csv --part kind | cells rows) $(rows run/trials.csv)" '60 210'
	expect_equal "$(count trial_use test run/rounds/3/training.csv)" 0
}

test_the_passive_baseline_trains_on_its_whole_budget() {
	make_shooter
	hone loop --space space.csv --method passive --maximize goal --budget 20 --batch 10 --learner forest --stream -- ./shoot
	expect_equal "$(count trial_use train)" 20
}

test_a_test_file_cannot_pass_a_policy() {
	make_shooter
	hone sample --space space.csv -n 100 --seed 1 | hone trial --stream -- ./shoot >old.csv
	hone sample --space space.csv -n 100 --seed 2 | hone trial --stream -- ./shoot >held.csv
	expect_exit 1 'have not shown' shooter --import old.csv --test held.csv --until 'success>0.1' --rounds 0 --learner forest
}

test_a_number_is_brought_to_its_target() {
	make_shooter
	sed -i 's/^goal,output,bool/gap,output,real/' space.csv
	hone loop --space space.csv --target gap=0.1 --tolerance 0.02 --start 12 --batch 4 --tests 10 --rounds 2 --seed 1 \
		--learner gp --stream -- ./shoot
	expect_equal "$(latest gap_miss_rate)" 0
	hone loop --space space.csv --maximize gap --start 12 --tests 10 --rounds 1 --dir most --learner gp --stream -- ./shoot
	expect_number "$(latest gap_mean most) > 0.2"
}

test_tests_come_from_the_real_world() {
	make_hill
	printf 'x,y\n0.25,0.5\n0.75,0.5\n' >world.csv
	hill --method regional --test-from world.csv --start 6 --batch 4 --tests 5 --rounds 2
	expect_equal "$(awk -F, '/,test/ { print $2 }' run/trials.csv | sort | uniq -c | xargs)" '10 0.5'
}

test_old_results_are_imported_once_and_are_free() {
	make_hill
	printf '\xef\xbb\xbfX; Y ;Z\r\n' >old.csv
	printf '%s\r\n' '0,1;0,2;0,34' '0,5;0,9;1,8' '0,9;0,1;0,44' '0,3;0,6;1,14' >>old.csv
	hill --import old.csv --budget 4 --start 4 --batch 2
	hill --import old.csv --budget 6 --start 4 --batch 2 --seed "$(cells seed run/run.csv)"
	expect_equal "$(cells round run/curve.csv | xargs) / $(count trial_round 0) $(rows run/trials.csv)" '0 1 2 3 / 4 10'
}

test_a_changed_space_is_named_and_its_trials_carry_over() {
	make_hill
	hill --budget 4 --start 4 --seed 1
	sed -i 's/^y,input,real,0,1/y,input,real,0,2/' space.csv
	expect_exit 2 'y had max 1, and now has 2.*--import run/trials.csv' hill --budget 8
	hill --budget 4 --start 8 --seed 1 --dir wider --import run/trials.csv
	expect_equal "$(cells x wider/trials.csv | sort -u | wc -l)" 8
}

test_mistakes_cost_no_trial() {
	make_hill
	echo $'x,z\n1,2' >bad.csv
	local pattern mistake
	while IFS='|' read -r pattern mistake; do
		read -ra mistake <<<"$mistake"
		expect_exit 2 "$pattern" hill --budget 9 "${mistake[@]}"
	done <<'END'
learner|--learner nope
nope|--by nope
rmes|--until rmes<1
accuracy|--until accuracy>0.5
bad.csv.*'y'|--test bad.csv
bad.csv.*'y'|--pool bad.csv
bad.csv.*'y'|--import bad.csv
needs a cost|--max-cost 5
has none|--maximize z
keep|--keep 2
needs --method regional|--no-errormap
NAME=COMMAND|--stage trial=x
errormap needs --method regional|--stage errormap=cat
END
	expect_exit 2 'when to stop' hill
	expect_exit 2 'nope' hone loop --space space.csv --budget 4 -- ./rig '{nope}'
	[[ ! -e ran.log ]] || fail 'a trial was run'
	make_hill wear,cost,real,,
	hill --budget 2
}

test_a_foreign_folder_is_left_alone() {
	make_hill
	mkdir run && echo mine >run/model.csv
	expect_exit 2 "not a run's folder" hill --budget 2
	expect_equal "$(ls run) $(cat run/model.csv)" 'model.csv mine'
}

test_a_rig_that_always_fails_does_not_spend_the_budget() {
	make_hill
	FAIL_ABOVE=-1 expect_exit 2 'failed' hill --budget 200 --start 3
	expect_number "$(wc -l <ran.log) <= 12"
	hill --budget 5 --start 3
	expect_equal "$(count trial_status ok) $(rows run/trials.csv)" '5 5'
}

test_a_rig_that_breaks_between_small_batches_costs_no_budget() {
	make_hill
	hill --start 4 --rounds 1
	FAIL_ABOVE=-1 expect_exit 2 '6 trials in a row failed' hill --budget 30 --batch 2 --max-failures 5
	expect_equal "$(rows run/trials.csv) $(latest round) $(rows run/broken-rig.csv) $(ls run/rounds)" '4 1 6 1'
	expect_equal "$(hone inspect --model run/model.csv --part kind | cells rows)" 4
	hill --budget 8 --batch 2
	expect_equal "$(count trial_status ok) $(cells trials run/curve.csv | xargs)" '8 4 6 8'
}

test_trials_that_are_struck_out_by_hand_are_made_up() {
	make_hill
	hill --start 4 --budget 4
	sed -i 2,3d run/trials.csv
	hill --budget 4 --batch 2
	expect_equal "$(rows run/trials.csv) $(wc -l <ran.log)" '4 6'
}

test_names_and_the_environment_are_the_users() {
	# shellcheck disable=SC2016 # a name with a dollar sign
	printf '%s\n' name,role,type,min,max "it's x,input,real,0,1" 'z $HOME,output,real,,' >'my "space".csv'
	# shellcheck disable=SC2016 # the rig's shell expands these
	dir=a use=b status=c plan=d LC_ALL=POSIX hone loop --space 'my "space".csv' --dir "-the run's *" --budget 4 \
		--learner gp -- sh -c 'echo "$dir$use$status$plan $LC_ALL $PWD" >seen; printf "z \$HOME\n%s\n" "$1"' - "{it's x}"
	expect_equal "$(cat seen) $(count trial_status ok "./-the run's */trials.csv")" "abcd POSIX $PWD 4"
}

run_tests
