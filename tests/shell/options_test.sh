#!/usr/bin/env bash
# The option table of the pipelines.
source "$(dirname "$0")/harness.sh"

export HONE=$BIN/hone

demo() {
	bash -euo pipefail -s -- "$@" <<SCRIPT
BASH_ARGV0=demo
source "$ROOT/pipelines/options.sh"
usage='[OPTION]...' summary='Shows its options.' example='hone demo -q'
options=(
	'q quiet  -    flag    say less'
	't title  TEXT text    what to call it'
	's space  FILE file    the inputs and outputs'
	'- jobs   N    1..99   how many at once'
	'- keep   PART number  how much'
	'- seed   N    seed    repeat it'
	'- method NAME choice  how'
	'= active by doubt'
	'= passive at random'
)
parse_options "\$@"
passed=()
pass_on passed quiet jobs
printf '[%s]' "\${opt[title]-}" "\${passed[@]}" "\${operands[@]}"
SCRIPT
}

test_values_arrive_unchanged() {
	local text
	for text in 'a b' "it's" "'\\''" "\\" "\$(touch x) \`y\` \"z\" * &" $'two\nlines\n' -- -q $'\xff'; do
		expect_equal "$(demo --title "$text" -- "$text" '')" "[$text][$text][]"
	done
}

test_options_are_passed_on_in_order() {
	expect_equal "$(demo first --jobs=3 -qt x --method passive --seed 18446744073709551615 -- --jobs)" \
		'[x][--jobs=3][--quiet][first][--jobs]'
}

test_mistakes_are_named() {
	expect_exit 2 "^hone demo: unknown option '--nope'" demo --nope
	expect_exit 2 'requires an argument' demo --jobs
	expect_exit 2 'from 1 to 99' demo --jobs 100
	expect_exit 2 'from 1 to 99' demo --jobs 'x[0]'
	expect_exit 2 'takes a number' demo --keep 0,5
	expect_exit 2 '2\^64-1' demo --seed 18446744073709551616
	expect_exit 2 'one of active, passive' demo --method act
	expect_exit 2 "cannot read the file 'none.csv'" demo -s none.csv
	expect_exit 2 'empty' demo --title=
}

test_help_and_version() {
	demo --help >help.txt
	grep -qx '  -t, --title TEXT        what to call it' help.txt
	grep -qx '          active:           by doubt' help.txt
	grep -qx '  hone demo -q' help.txt
	expect_equal "$(demo --version)" "$(hone --version)"
}

run_tests
