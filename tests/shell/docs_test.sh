#!/usr/bin/env bash
# The commands that the README and the tutorial show, and the two pipelines that hone was designed around.
source "$(dirname "$0")/harness.sh"
source "$(dirname "$0")/rigs.sh"

# run_page FILE: its sh blocks as one script, less the lines that fetch, build or install.
run_page() {
	awk '/^```/ { inside = $0 == "```sh"; next } inside && !/^(make|git|sudo|cd hone)( |$)/' "$1" >page.sh
	grep -q '^hone ' page.sh || fail "$1 shows no commands"
	bash -euo pipefail page.sh >page.out
}

test_the_readme() {
	[[ -e $ROOT/README.md ]] || return 0
	mkdir build
	ln -s "$BIN" bin
	ln -s "$BUILD/examples" build/examples
	ln -s "$ROOT/examples" examples
	run_page "$ROOT/README.md"
}

test_the_tutorial() {
	run_page "$ROOT/docs/tutorial.md"
	expect_equal "$(latest verdict)" met
	expect_number "$(awk -F, '$2 == "r2" { print $3 }' page.out) > 0.99"
}

test_the_active_pipeline() {
	make_hill
	mv rig kick
	bash -euo pipefail <<'END'
hone sample --space space.csv -n 10 --design sobol | hone trial -- ./kick {x} {y} | hone merge --into trials.csv
# one round:
hone train --space space.csv < trials.csv > model.csv
hone sample --space space.csv -n 2000 | hone filter --model model.csv -n 4 |
    hone trial -- ./kick {x} {y} | hone merge --into trials.csv
END
	expect_equal "$(count trial_status ok trials.csv)" 14
}

test_the_regional_pipeline() {
	make_shooter
	mv shoot soccer
	hone sample --space space.csv -n 200 | hone trial --stream -- ./soccer >training.csv
	bash -euo pipefail <<'END'
hone train --space space.csv < training.csv > model.csv          # 200 rows
hone sample --space space.csv -n 200 | hone predict --model model.csv --maximize goal |
    hone trial --stream -- ./soccer | hone test --success goal > tested.csv
hone errormap --space space.csv < tested.csv > misses.csv
hone sample --space space.csv | hone filter --model misses.csv -n 100 |
    hone trial --stream -- ./soccer | hone merge --keep 0.5 training.csv - > next.csv
END
	expect_equal "$(rows tested.csv) $(rows next.csv)" '200 200'
}

run_tests
