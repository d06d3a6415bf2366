#!/usr/bin/env bash
# The includable makefile.
source "$(dirname "$0")/harness.sh"
source "$(dirname "$0")/rigs.sh"

unset MAKEFLAGS MAKELEVEL

write_makefile() {
	make_hill
	# shellcheck disable=SC2016 # make expands it
	printf '%s\n' 'HONE_TRIAL = ./rig {x} {y}' 'HONE_OPTIONS = --start 4 --batch 2 --seed 1 --learner gp $(MORE)' \
		'include $(shell hone makefile)' >Makefile
}

test_more_rounds_repeat_none_and_match_the_loop() {
	write_makefile
	make -n ROUNDS=2 >/dev/null
	[[ ! -e run ]] || fail 'make -n ran a round'
	make -j4 ROUNDS=2
	expect_equal "$(wc -l <ran.log)" 6
	touch space.csv rig Makefile run/*.csv
	make -B ROUNDS=2
	rm run/rounds/2/done
	make -j4 ROUNDS=4
	expect_equal "$(wc -l <ran.log) $(rows run/curve.csv)" '10 4'
	mv run/model.csv deleted.csv
	make ROUNDS=4
	expect_equal "$(wc -l <ran.log) $(hone inspect --model run/model.csv --part kind | cells rows)" '10 10'
	hill --start 4 --batch 2 --seed 1 --rounds 4 --dir looped
	expect_equal "$(timeless run)" "$(timeless looped)"
}

test_a_limit_ends_the_rounds_with_one_account() {
	write_makefile
	make ROUNDS=9 MORE='--budget 5' HONE_DIR="my run's" 2>said
	expect_equal "$(wc -l <ran.log) $(grep -c 'budget is spent' said)" '5 1'
	make ROUNDS=3 HONE_DIR="my run's"
	expect_equal "$(rows "my run's/trials.csv")" 7
}

test_stages_are_swapped_and_worksheets_awaited() {
	write_makefile
	cat >>Makefile <<'END'
HONE_OPTIONS += --stage 'filter=tee candidates.csv | sed -n "1,$$((HONE_COUNT + 1))p"'
END
	make ROUNDS=2
	expect_equal "$(tail -n 2 run/trials.csv | cut -d, -f1,2)" "$(sed -n 2,3p candidates.csv | cut -d, -f1,2)"
	make ROUNDS=5 HONE_TRIAL= MORE=--manual 2>said
	expect_equal "$(grep -c 'round 3: 2 trials are waiting' said)" 1
}

test_a_projects_own_rules_follow_the_model() {
	"$ROOT/examples/own-makefile/run" out ROUNDS=2 >/dev/null
	cp out/map.csv before.csv
	"$ROOT/examples/own-makefile/run" out ROUNDS=4 >/dev/null
	! cmp -s before.csv out/map.csv || fail 'the map was not remade'
	expect_number "($(cells x out/summit.txt) - 0.33) ^ 2 + $(cells y out/summit.txt) ^ 2 < 0.2 ^ 2"
}

run_tests
