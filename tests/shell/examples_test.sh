#!/usr/bin/env bash
# The examples that have a simulator, each at a tiny size, and what their READMEs say of the simulators.
# shellcheck source=tests/shell/harness.sh
. "$(dirname "$0")/harness.sh"

export BIN BUILD SEEDS=1

# example SCRIPT [OPTION]...: with its results in a folder whose name has a space, and what it says in `said`.
example() {
	"$ROOT/examples/$1" "$PWD/my results" "${@:2}" >said 2>&1 || fail "$1 failed: $(cat said)"
}

# figure WORD...: the number that follows these words in a table that was shown.
figure() {
	tr -s ' ' <said | sed -n "s/^$* \([^ ]*\).*/\1/p" | head -n 1
}

expect_pictures() {
	local picture
	for picture; do
		[[ $(head -c 4 "my results/$picture") == *PNG ]] || fail "$picture is not a picture"
	done
}

test_xfoil_gives_the_known_lift_and_drag_or_a_failed_trial() {
	printf '%s\n' camber,thickness,angle,reynolds 0,12,0,1e6 2,12,4,1e6 0,8,80,2e5 |
		hone trial -- "$ROOT/examples/airfoil/solve" '{camber}' '{thickness}' '{angle}' '{reynolds}' >trials.csv 2>/dev/null
	expect_equal "$(cells trial_status trials.csv | xargs)" 'ok ok failed'
	# A symmetric section has no lift at no angle, and thin-airfoil theory gives the other 0.67.
	expect_number "($(cells lift trials.csv | sed -n 1p)) ^ 2 < 1e-6"
	expect_number "($(cells lift trials.csv | sed -n 2p) - 0.67) ^ 2 < 0.06 ^ 2"
	expect_number "($(cells drag trials.csv | sed -n 1p) - 0.0055) ^ 2 < 0.001 ^ 2"
}

test_airfoil_prints_its_error_on_fresh_trials() {
	TESTS=6 example airfoil/run --budget 10 --start 10
	expect_number "$(figure lift rmse) < 0.3 && $(figure drag rmse) < 0.03"
}

test_soccer_is_as_hard_as_the_papers() {
	TESTS=1000 example soccer/survey
	expect_number "17 < $(figure random all) && $(figure random all) < 20 && $(figure perfect all) > 98"
	expect_number "$(figure random fast) < 0.8 * $(figure random slow)"
	expect_number "$(figure random wide) < 0.9 * $(figure random middle)"
}

test_soccer_learns_to_shoot() {
	TESTS=200 example soccer/run --budget 200 --start 140 --tests 60
	expect_number "$(figure goal success) > 0.6"
	expect_pictures run.png
	TESTS=100 BUDGETS=100 METHODS=passive example soccer/measure
	expect_number "$(figure passive 100 all) < 60"
}

test_an_overreaching_kick_falls_and_costs_ten_times_as_much() {
	printf '%s\n' ball_x,ball_y 0.18,0 0.18,0.1 0.31,0 |
		hone trial --seed 1 --stream -- "$BUILD/examples/kick/kick" >trials.csv
	expect_equal "$(cells wear trials.csv | xargs)" '1 1 10'
	expect_number "$(cells distance trials.csv | sed -n 1p) > 5 && $(cells angle trials.csv | sed -n 2p) > 5"
}

test_kick_is_learned_and_raced() {
	RUNS=1 example kick/run --budget 12 --start 10 --learner gp
	expect_pictures distance.png angle.png
	RUNS=1 RANDOM_KICKS=50 example kick/measure --budget 12 --start 10 --batch 2 --learner gp
	expect_number "$(figure random distance_rmse) < 1 && $(figure active trials) == 12"
}

# surface_mean VARIANT AWK: the mean of an expression over even points, with the height in $3 and the cost in $4.
surface_mean() {
	hone sample --space "$ROOT/examples/surface/space.csv" -n 4096 --design sobol --seed 1 |
		hone trial --seed 1 --stream -- "$BUILD/examples/surface/surface" "$1" |
		awk -F, "NR > 1 { sum += $2 } END { print sum / (NR - 1) }"
}

# shellcheck disable=SC2016 # they are awk's
test_the_surface_costs_and_fails_as_stated() {
	expect_number "($(surface_mean border '$4') - 5.5) ^ 2 < 0.05 ^ 2"
	expect_number "($(surface_mean fragile '$3 == ""') - 1 / 3) ^ 2 < 0.01 ^ 2"
}

test_surface_draws_the_reports_figures() {
	example surface/run --budget 8 --batch 3
	cd 'my results'
	expect_equal "$(echo report/*.png | tr -cd '0-9 ')" '08 09 10 11 12 13 14 15 16 17 18'
	cd ..
	expect_pictures {report,default}/{09-error-against-random,18-predicted-cost}.png
	PARTS=failure example surface/measure --budget 30 --start 20 --batch 10 --learner gp
	expect_number "$(tail -n 2 said | awk '$1 == "active" { print $2 }') <= 30"
}

test_the_learned_rule_weighs_recent_picks_more() {
	example learned-rule/run --budget 13
	local lessons='my results/rules/learned/1/rule/lessons.csv'
	expect_equal "$(rows "$lessons")" 7
	expect_equal "$(cells recency "$lessons" | tail -n 3 | xargs)" '0.81 0.9 1'
	expect_equal "$(figure learned trials)" 13
}

run_tests
