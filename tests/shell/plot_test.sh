#!/usr/bin/env bash
# hone plot and hone report.
# shellcheck source=harness.sh disable=SC2016
. "$(dirname "$0")/harness.sh"

# A run with every type, a constraint, a cost, failures and tests, whose names are all out to be taken for code.
odd=$SANDBOX/"odd <i> run"
cat >"$SANDBOX/odd.csv" <<'END'
name,role,type,min,max,levels
a_b^{2} `touch ran`,input,log,0.01,100,
"it's ""g"" @x\",input,choice,,,100%s|</svg><script>x</script>|&#60;&amp;
n,input,int,1,4,
heat,input,real,,,90|105|120
<b>y</b> --> é,output,real,,,
kind,output,choice,,,
wear,cost,real,,,
n + heat < 124,constraint,,,,
END
cat >"$SANDBOX/odd.awk" <<'END'
BEGIN { FS = ","; print "<b>y</b> --> é,kind,wear" }
NR > 1 { print ($1 > 40 ? "," : sin(log($1)) + length($2) / 9 + $3 / 20 "," ($1 > 1 ? "high" : "low")) "," $3 }
END
hone loop --space "$SANDBOX/odd.csv" --dir "$odd" --start 20 --batch 10 --tests 10 --rounds 3 --seed 1 \
	--learner forest --stream -- awk -f "$SANDBOX/odd.awk" 2>/dev/null

# line_run TYPE EXPRESSION: a run of one input and one round, in ./run.
line_run() {
	printf '%s\n' name,role,type,min,max x,input,real,0,1 "y,output,$1,," >space.csv
	rm -rf run
	hone loop --space space.csv --dir run --start 12 --rounds 1 --seed 1 --learner forest --stream \
		-- awk -F, "NR == 1 { print \"y\"; next } { print ($2) }" 2>/dev/null
}

test_the_sheet_has_every_picture_that_applies() {
	hone plot "$odd" >all.svg
	for title in 'Error by trials' 'Error by cost' 'Predicted against' 'Points tried' Prediction doubt noise \
		'Where it misses' 'trial fails' 'Cost of a trial'; do
		grep -q "$title" all.svg || fail "no picture of: $title"
	done
	hone plot "$odd" fit surface --output kind --to kind.png
	expect_equal "$(head -c 4 kind.png | tail -c 3)" PNG
}

test_names_stay_text() {
	hone plot "$odd" surface --x 'a_b^{2} `touch ran`' --y "it's \"g\" @x\\" --at n=2 --at heat=90 | cat >slice.txt
	for text in 'a_b^{2} `touch ran`' '<b>y</b> --> é' '100%s' '&#60;&amp;' 'at n = 2, heat = 90'; do
		grep -qF -- "$text" slice.txt || fail "not shown: $text"
	done
	hone report "$odd" >report.html
	expect_equal "$(grep -cE '<script|<b>y|<i>|<!--gnuplot|<\?xml|(src|href)=.http' report.html)" 0
	expect_equal "$(grep -o '<svg' report.html | wc -l)" "$(grep -o '</svg>' report.html | wc -l)"
	[[ ! -e ran ]]
}

test_the_report_gives_the_runs_own_figures() {
	hone report "$odd" >report.html
	grep -q "$(grep -c ',failed,' "$odd/trials.csv") of the $(rows "$odd/trials.csv") trials failed" report.html
	grep -q 'Scored on fresh test trials' report.html
}

test_one_input_of_any_output() {
	for case in 'real 7' 'log 1 + $1' 'bool $1 > 0.5' 'choice int(3 * $1)'; do
		line_run "${case%% *}" "${case#* }"
		hone plot run surface points fit | grep -c -e Prediction -e Points -e Predicted | grep -qx 3
		hone report run | grep -c 'Too early to say\|Only for assurance' >/dev/null
	done
}

test_the_outlook_follows_the_curve() {
	line_run real '$1'
	for case in '8 4 2 1:Yes.*about 50%' '90 90 90 90:Probably not' '10 90 5 60:Unclear'; do
		read -ra errors <<<"${case%:*}"
		printf 'trials,source,y_rmse\n' >run/curve.csv
		for i in 0 1 2 3; do echo "$((10 << i)),test-file,${errors[i]}"; done >>run/curve.csv
		hone report run >report.html
		grep -q "<b>${case#*:}" report.html || fail "not ${case#*:}"
	done
}

test_a_comparison_has_a_curve_for_each_method() {
	printf '%s\n' name,role,type,min,max x,input,real,0,1 y,output,real,, wear,cost,real,, >space.csv
	hone compare --space space.csv --method random --method sobol --seeds 2 --start 6 --batch 6 --budget 12 --test-size 20 \
		--learner forest --stream -- awk 'NR == 1 { print "y,wear"; next } { print $1 * $1 "," 1 + $1 }' &>/dev/null
	hone plot comparison | cat >curves.txt
	expect_equal "$(grep -oE 'Error by [a-z]+: y|random|sobol' curves.txt | paste -sd,)" \
		'Error by trials: y,random,sobol,Error by cost: y,random,sobol'
}

test_a_target_is_not_taken_for_a_prediction() {
	printf '%s\n' name,role,type,min,max x,input,real,0,1 a,action,real,0,1 y,output,real,, >space.csv
	hone loop --space space.csv --target y=1 --tolerance 0.1 --method regional --start 12 --tests 5 --rounds 1 --seed 1 \
		--learner forest --stream -- awk -F, 'NR == 1 { print "y"; next } { print $1 + $2 }' 2>/dev/null
	hone report run >report.html
	grep -q 'distances from its target' report.html
	grep -q 'held-out trials' report.html
}

test_what_cannot_be_drawn_is_explained() {
	line_run real '$1'
	expect_exit 2 'did you mean surface' hone plot run surfce
	expect_exit 2 "^hone plot: cannot draw 'cost' of run: the space has no cost" hone plot run cost
	expect_exit 2 "no input 'z', but x" hone plot run --x z
	expect_exit 2 'end .* in .png' hone plot run --to run.pdf
	expect_exit 2 'has no trials.csv' hone report .
	echo 'a model of my own' >run/model.csv
	expect_exit 2 'model.csv' hone plot run surface --to old.png
	[[ ! -e old.png ]]
	hone report run | grep -c "needs one of hone's own models" >/dev/null
}

run_tests
