#!/usr/bin/env bash
# hone loop --manual: the worksheet, as spreadsheets save it.
# shellcheck disable=SC2016 # the quoted programs are awk
source "$(dirname "$0")/harness.sh"
source "$(dirname "$0")/rigs.sh"

week() {
	hone loop --space space.csv --manual --batch 4 --seed 1 --learner gp "$@"
}

# fill PROGRAM: edits the sheet's rows with awk. Its columns are trial_id, x, y, z and trial_status.
fill() {
	awk -F, -v OFS=, "NR > 1 { $1 } 1" run/todo.csv >filled.csv
	cp filled.csv run/todo.csv
}

test_a_sheet_comes_back_sorted_rounded_and_partly_filled() {
	make_hill
	week
	cp run/todo.csv planned.csv
	{
		printf '\xef\xbb\xbfTrial_ID;X;Y;Z;Trial_Status;notes\r\n'
		awk -F, 'NR > 1 { printf "%s;%.2f;%.3E;%s;;note %d\r\n", toupper($1), $2, $3, NR < 4 ? NR ".5" : "", NR }' planned.csv |
			tr . , | tac
	} >run/todo.csv
	expect_exit 0 '2 trials are waiting' week
	expect_equal "$(cut -d, -f1-3 run/trials.csv | tail -n +2)" "$(awk -F, 'NR == 2 || NR == 3 { print $2 "," $3 "," NR ".5" }' planned.csv)"
	expect_equal "$(cells notes run/todo.csv | xargs)" 'note 4 note 5'
	expect_equal "$(hone inspect --model run/model.csv --part kind | cells rows)" 2
	fill 'if (NR == 2) $4 = "FAILED"; else $5 = "skip"'
	expect_exit 0 'round 2: 4 trials are waiting' week
	expect_equal "$(latest trials) $(latest failed)" '3 1'
}

test_nothing_typed_is_lost() {
	make_hill
	week
	fill '$4 = NR == 3 ? "about 5" : NR'
	expect_exit 2 'todo.csv, line 3, column z' week
	cmp filled.csv run/todo.csv
	expect_equal "$(rows run/trials.csv)" 0
	fill '$4 = NR'
	week
	cmp filled.csv run/rounds/1/sheet-1.csv
	cp run/todo.csv second.csv
	cp filled.csv run/todo.csv # saved again from a window that was left open
	week
	cmp second.csv run/todo.csv
	sed 's/,5,$/,6,/' filled.csv >run/todo.csv
	expect_exit 2 "taken in as '5', not '6'" week
	expect_equal "$(cells z run/trials.csv | xargs)" '2 3 4 5'
}

test_changed_added_and_unnamed_rows_are_taken_as_typed() {
	make_hill
	week
	fill '$4 = NR; if (NR == 2) $2 = "0.00001"; if (NR == 3) $1 = ""'
	printf '%s\n' ,0.5001,0.5001,9, ,0.5001,0.5001,9, >>run/todo.csv
	expect_exit 0 'took x as 1e-05' week
	expect_equal "$(cells z run/trials.csv | xargs) $(count x 1e-05) $(latest round)" '2 3 4 5 9 9 1 1'
}

test_text_never_becomes_a_formula() {
	printf '%s\n' '=group,dose' '=1+1,-1' '-OH,-2' '@home,-3' '1-2,-4' '1-2,-1' >pool.csv
	local loop=(hone loop --pool pool.csv --output z --manual --batch 5 --learner gp)
	expect_exit 0 'inputs are =group, dose' "${loop[@]}"
	expect_equal "$(cut -d, -f2,3 run/todo.csv | sort)" "$(sed "s/^/'/" pool.csv | sort)"
	fill '$4 = NR; if (NR == 2) $2 = substr($2, 2)'
	expect_exit 0 'nothing left to try' "${loop[@]}"
	expect_equal "$(cut -d, -f1,2 run/trials.csv | sort)" "$(sort pool.csv)"
}

test_tests_are_run_by_hand_too() {
	make_hill
	for _ in batch tests; do
		week --tests 3 --budget 7
		fill '$4 = $2 + $3'
	done
	expect_exit 0 'budget is spent' week --tests 3 --budget 7
	expect_equal "$(count trial_use test) $(latest source)" '3 fresh-tests'
	[[ ! -e run/todo.csv ]] || fail 'the budget is spent, but there is a sheet'
}

test_a_pool_kept_in_a_spreadsheet() {
	printf '%s\n' Entry,ligand,heat,z {XPhos,SPhos,Pd₂},{60,80,100}, | awk 'NR > 1 { $0 = NR - 1 "," $0 } 1' |
		sed '2s/$/7/' >pool.csv
	local loop=(hone loop --pool pool.csv --import pool.csv --output z --manual --batch 4 --learner gp) skipped
	"${loop[@]}" 2>said
	grep -q 'inputs are ligand, heat$' said
	grep -q 'left out 8 of the rows' said
	expect_equal "$(rows run/trials.csv) $(rows run/todo.csv)" '1 4'
	fill '$5 = NR == 2 ? "skip" : NR == 3 ? "later" : NR'
	skipped=$(awk -F, 'NR == 2 { print $2 }' run/todo.csv)
	while "${loop[@]}" && [[ -e run/todo.csv ]]; do fill '$5 = NR'; done
	expect_equal "$(rows run/trials.csv) $(count Entry "$skipped") $(cells Entry run/skipped.csv)" "8 0 $skipped"
	grep -qs $'^\xef\xbb\xbftrial_id' run/rounds/*/sheet-*.csv || fail 'Excel would not take the sheet for UTF-8'
	sed -i /SPhos/d pool.csv
	"${loop[@]}"
	echo 10,dppf,60, >>pool.csv
	expect_exit 2 "new level 'dppf'" "${loop[@]}"
	expect_exit 0 'plus 8 imported' "${loop[@]}" --dir second --import run/trials.csv
	grep -q dppf second/todo.csv
}

test_the_example() {
	"$ROOT/examples/by-hand/run" . >best.txt
	expect_equal "$(cut -d, -f1-4 run/trials.csv | sort -u | rows) $(count trial_status failed)" '48 4'
	grep -q '^DMF,Cs2CO3' best.txt
}

run_tests
