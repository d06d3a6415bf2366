#!/usr/bin/env bash
# shellcheck source-path=SCRIPTDIR disable=SC2016
source "$(dirname "$0")/harness.sh"

race() {
	printf '%s\n' name,role,type,min,max x,input,real,0,1 y,output,real,, wear,cost,real,, >space.csv
	hone compare --space space.csv --start 4 --batch 4 --learner gp --test-size 20 --quiet "$@" --stream -- \
		awk -F, 'NR == 1 { print "y,wear"; next } { print sin(9 * $1) ",2"; print $1 >>"ran" }'
}

test_compares_resumes_and_refuses_a_change() {
	race --budget 8 --seeds 2 --method random --method "own=--by 'variance'" >printed.csv 2>said
	cmp printed.csv comparison/savings.csv
	expect_equal "$(cut -d, -f1-5 printed.csv | tail -n +2 | xargs)" 'own,random,y,rmse,trials own,random,y,rmse,cost'
	expect_equal "$(grep ^own comparison/curves.csv | cut -d, -f4,5,9 | xargs)" '4,,2 8,,2 ,8,2 ,16,2'
	grep -q 'random needs .* times the trials of own' said
	expect_equal "$(wc -l <ran)" $((20 + 2 * 2 * 8))

	race --budget 8 --seeds 2 --method random --method "own=--by 'variance'" 2>said | cmp - printed.csv
	expect_equal "$(wc -l <ran)" $((20 + 2 * 2 * 8))
	expect_exit 2 'other options' race --budget 8 --method 'own=--by random'
}

test_a_recorded_table_is_split_for_each_seed() {
	(echo x,y && seq 40 | awk '{ print $1 "," $1 * $1 }') >recorded.csv
	hone compare --lookup recorded.csv --output y --budget 30 --start 30 --seeds 2 --method random --learner gp >/dev/null 2>&1
	expect_equal "$(rows comparison/test-1.csv)" 10
	expect_equal "$( (cells x comparison/test-1.csv && cells x comparison/random/1/trials.csv) | sort -u | wc -l)" 40
	! cmp -s comparison/test-1.csv comparison/test-2.csv || fail 'two seeds have one split'
}

test_mistakes() {
	expect_exit 2 'no method is called best' race --budget 8 --method best
	expect_exit 2 'say when each run stops' race
	expect_exit 2 'not one of the methods' race --budget 8 --against nobody
	expect_exit 2 "unknown option '--nonsense'" race --budget 4 --seeds 1 --jobs 1 --method own=--nonsense
}

run_tests
