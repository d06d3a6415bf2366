#!/usr/bin/env bash
# The user's programs in place of hone's stages.
# shellcheck disable=SC2016 # each stage's own shell expands its variables
source "$(dirname "$0")/harness.sh"
source "$(dirname "$0")/rigs.sh"

test_every_stage_can_be_swapped() {
	make_hill
	hill --method regional --start 6 --batch 3 --tests 4 --rounds 2 \
		--stage 'sample=echo sample >>called; hone sample --space "$HONE_SPACE" -n "$HONE_COUNT" --seed "$HONE_SEED"' \
		--stage 'train=echo train >>called; wc -l' \
		--stage 'predict=echo predict >>called; sed "1s/\$/,z_pred,z_sd/; 1!s/\$/,$(cat "$HONE_MODEL"),1/"' \
		--stage 'test=echo test >>called; sed "1s/\$/,miss/; 1!s/\$/,1/"' \
		--stage 'errormap=echo errormap >>called; grep -c ",1\$"' \
		--stage 'filter=cat "$HONE_MODEL" >>called; head -n $((HONE_COUNT + 1))' \
		--stage 'merge=echo merge >>called; hone merge "$HONE_OLD" - | sed 2d'
	expect_equal "$(LC_ALL=C sort -u called | xargs)" '4 errormap merge predict sample test train'
	expect_equal "$(rows run/trials.csv) $(cat run/model.csv) $(latest source)" '17 16 fresh-tests'
}

test_a_broken_contract_is_named_and_loses_nothing() {
	make_hill
	local pattern stage
	hill --start 4 --rounds 1
	while IFS='|' read -r pattern stage; do
		expect_exit 2 "your ${stage%%=*} stage.*$pattern" hill --rounds 2 --batch 2 --stage "$stage"
	done <<'END'
failed with exit 3|filter=exit 3
must write.*wrote 5 rows, not 1 to 2|filter=head -n 6
must write.*wrote 0 rows|filter=head -n 1
must write.*empty|filter=true
must write.*column x: 7 is outside 0 to 1|sample=printf 'x,y\n7,0\n'
must write.*'y'|sample=printf 'x\n0\n'
must write.*Y_pred and Y_sd.*z_pred|predict=cat
must write.*column x: it was '0|predict=sed '1s/$/,z_pred,z_sd/; 1!s/^[^,]*\(.*\)/55\1,0,1/'
must write.*column z_sd: -1 is negative|predict=sed '1s/$/,z_pred,z_sd/; 1!s/$/,0,-1/'
must write a hone model, unless you give --stage predict|train=echo weights
must write a model|train=true
must write the next training set|merge=echo a,b
END
	expect_exit 2 "your merge stage.*column x: 'abc'" hill --rounds 2 --stage 'merge=sed "1!s/^[^,]*/abc/"'
	hill --rounds 2 --batch 2
	expect_equal "$(wc -l <ran.log) $(rows run/trials.csv)" '6 6'
}

test_a_policy_of_the_users_is_kept_within_the_space() {
	make_shooter
	local loop=(hone loop --space space.csv --method regional --maximize goal --start 20 --batch 5 --tests 5 --rounds 2
		--learner forest --stream) predict='predict=hone predict --model "$HONE_MODEL" $HONE_AIM'
	expect_exit 2 'your predict stage.*column wait: 9 is outside 0 to 1' "${loop[@]}" \
		--stage "$predict | awk -F, -v OFS=, 'NR > 1 { \$2 = 9 } 1'" -- ./shoot
	expect_equal "$(count trial_use test)" 0
	expect_exit 2 "your test stage.*'7' is neither true nor false" "${loop[@]}" --stage 'test=sed "1s/\$/,miss/; 1!s/\$/,7/"' -- ./shoot
	expect_exit 2 'your errormap stage must write a hone model' "${loop[@]}" --stage 'errormap=echo map' -- ./shoot
	"${loop[@]}" --stage "$predict" -- ./shoot
	expect_equal "$(rows run/trials.csv)" 35
}

test_a_column_of_the_users_predictions_can_rank_the_candidates() {
	make_hill
	hill --start 4 --batch 1 --rounds 2 --by y --stage 'predict=hone predict --model "$HONE_MODEL"'
	expect_number "$(cells y run/trials.csv | tail -n 1) > 0.99"
}

test_the_awk_example() {
	"$ROOT/examples/awk-filter/run" run --budget 15 --learner gp
	expect_equal "$(cells trials run/curve.csv | tail -n 1)" 15
}

test_the_scikit_learn_example() {
	"$ROOT/examples/scikit-learn/run" run --start 20 --batch 4 --tests 0 --budget 24
	hone sample --space run/space.csv -n 20 --seed 1 | hone trial -- "$ROOT/examples/hill" '{x}' '{y}' |
		HONE_SPACE=run/space.csv HONE_MODEL=run/model.csv "$ROOT/examples/scikit-learn/learner.py" predict |
		hone test --require 'r2>0.8' >/dev/null
}

run_tests
