#!/usr/bin/env bash
# Users keep run folders for longer than they keep a version of hone. stored-run/ is a regional run of format 1, broken
# off in round 2 with one trial in its journal that trials.csv lacks. If this fails, migrate the format, not the folder.
source "$(dirname "$0")/harness.sh"
source "$(dirname "$0")/rigs.sh"

stored=$ROOT/tests/shell/stored-run

test_its_models_still_predict() {
	printf 'x,y\n0.5,0.5\n' >point.csv
	expect_number "($(hone predict --model "$stored/model.csv" point.csv | cells z_pred) - 1.258878) ^ 2 < 1e-4 ^ 2"
	expect_number "($(hone predict --model "$stored/misses.csv" point.csv | cells error_size_pred) - 0.08237) ^ 2 < 1e-4 ^ 2"
}

test_it_resumes_whole() {
	make_hill wear,cost,real,,
	cp -R "$stored" run
	hill --method regional --start 8 --batch 4 --tests 4 --budget 20
	expect_equal "$(head -n 14 run/trials.csv)" "$(cat "$stored/trials.csv")"
	expect_equal "$(sed -n 15p run/trials.csv | cut -d, -f5,6)" t51fec96bef42708c,failed
	expect_equal "$(head -n 2 ran.log | tr ' ' ,)" "$(tail -n 2 "$stored/rounds/2/train-points.csv")"
	expect_equal "$(wc -l <ran.log) $(cells trials run/curve.csv | xargs)" '6 12 20'
	expect_equal "$(latest z_rmse "$stored")" "$(cells z_rmse run/curve.csv | sed -n 1p)"
}

run_tests
