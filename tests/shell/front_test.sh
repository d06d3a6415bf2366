#!/usr/bin/env bash
# The front command, and the command line that every tool shares.
# shellcheck source=harness.sh
. "$(dirname "$0")/harness.sh"

test_every_verb_has_help_and_a_version() {
	for verb in $(hone --help | awk '/^Options:/ { exit } /^  [a-z]/ { print $1 }'); do
		hone help "$verb" >help.txt
		grep -q "^Usage: hone $verb " help.txt || fail "no usage from $verb"
		sed -n '/^Example:/,$p' help.txt | grep -q "hone $verb" || fail "no example from $verb"
		expect_equal "$(hone "$verb" --version)" "$(hone --version)"
		expect_exit 2 'no-such-option' hone "$verb" --no-such-option
	done
}

test_mistakes_are_named() {
	expect_exit 2 'say what to do' hone
	expect_exit 2 "unknown verb 'smaple'; did you mean sample" hone smaple
	expect_exit 2 '^hone sample: unknown option --desing; did you mean --design' hone sample --desing=x
	expect_exit 2 'unknown option -z' hone sample -z
	expect_exit 2 "one of random, sobol, lhs, grid, not 'sobel'; did you mean sobol" hone sample --design sobel
	expect_exit 2 'space needs its FILE' hone sample --space
	expect_exit 2 'space was given an empty FILE' hone sample --space ''
	expect_exit 2 'replace takes no value' hone sample --replace=1
	for count in -1 1.5 3x nan 1e99; do
		expect_exit 2 "takes a whole number, 0 or more, not '$count'" hone sample -n $count
	done
	for seed in -1 1.5 18446744073709551616; do
		expect_exit 2 'seed takes a whole number' hone sample --seed $seed
	done
	expect_exit 2 'cannot write' bash -c 'hone sample --help >/dev/full'
}

test_a_message_is_one_printable_line() {
	printf 'x,y\n"a\nb\033[31m",1\n' >odd.csv
	expect_exit 2 "'a b \[31m'" hone filter --by x odd.csv
	expect_exit 2 "unknown verb 'é a\.'" hone $'é\na\303'
}

test_other_verbs_come_from_path_and_are_never_paths() {
	# shellcheck disable=SC2016
	printf '#!/bin/sh\necho "$HONE ${OPENBLAS_NUM_THREADS-unset} $1"\nexit 7\n' >hone-mine
	chmod +x hone-mine
	cp hone-mine hone-sample
	unset OPENBLAS_NUM_THREADS
	PATH=$PWD:$PATH
	expect_equal "$(hone mine 'a b' || echo $?)" "$(realpath "$BIN/hone") unset a b"$'\n'7
	expect_equal "$(hone sample --version)" "$(hone --version)"
	for verb in ../bin/sample /bin/true options.sh '' hone; do
		expect_exit 2 'unknown verb' hone "$verb"
	done
}

run_tests
