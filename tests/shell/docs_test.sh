#!/usr/bin/env bash
# The commands that the README and the tutorial show.
source "$(dirname "$0")/harness.sh"
source "$(dirname "$0")/rigs.sh"

# run_page FILE: its sh blocks as one script, less the lines that fetch, build or install.
run_page() {
	awk '/^```/ { inside = $0 == "```sh"; next } inside && !/^(make|git|sudo|cd hone)( |$)/' "$1" >page.sh
	grep -q '^hone ' page.sh || fail "$1 shows no commands"
	bash -euo pipefail page.sh >page.out
}

test_the_readme() {
	mkdir build
	ln -s "$BIN" bin
	ln -s "$BUILD/examples" build/examples
	ln -s "$ROOT/examples" examples
	run_page "$ROOT/README.md"
	grep -q _pred page.out || fail "the README shows no prediction"
}

test_the_tutorial() {
	run_page "$ROOT/docs/tutorial.md"
	expect_equal "$(latest verdict)" met
	expect_number "$(awk -F, '$2 == "r2" { print $3 }' page.out) > 0.99"
}

run_tests
