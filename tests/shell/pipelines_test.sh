#!/usr/bin/env bash
# The two loops, as bare pipelines with no seed, so the bounds are far from what they usually reach.
# shellcheck disable=SC2119 # the helpers take stdin
source "$(dirname "$0")/harness.sh"
source "$(dirname "$0")/tables.sh"
source "$(dirname "$0")/rigs.sh"

test_the_active_loop() {
	make_hill
	mv rig kick
	bash -euo pipefail 2>log <<'END' || fail "$(<log)"
hone sample --space space.csv -n 10 --design sobol | hone trial -- ./kick {x} {y} | hone merge --into trials.csv
for round in 1 2 3 4; do
hone train --space space.csv < trials.csv > model.csv
hone sample --space space.csv -n 2000 | hone filter --model model.csv -n 4 |
    hone trial -- ./kick {x} {y} | hone merge --into trials.csv
done
END
	expect_equal "$(rows trials.csv) $(sort -u ran.log | wc -l)" '26 26'
	expect_number "$(points 100 | predict | mean 'abs(z_pred - sin(3 * x) - y * y)') < 0.05"
}

test_the_regional_loop() {
	make_shooter
	mv shoot soccer
	points 200 | hone trial --stream -- ./soccer >training.csv
	bash -euo pipefail 2>log <<'END' || fail "$(<log)"
hone train --space space.csv < training.csv > model.csv
hone sample --space space.csv -n 200 | hone predict --model model.csv --maximize goal |
    hone trial --stream -- ./soccer | hone test --success goal > tested.csv
hone errormap --space space.csv < tested.csv > misses.csv
hone sample --space space.csv | hone filter --model misses.csv -n 100 |
    hone trial --stream -- ./soccer | hone merge --keep 0.5 training.csv - > next.csv
END
	expect_equal "$(rows tested.csv) $(rows next.csv)" '200 200'
	expect_number "$(mean miss <tested.csv) < 0.2"
	expect_equal "$(cells trial_id next.csv | grep -cFf <(cells trial_id training.csv))" 100
}

run_tests
