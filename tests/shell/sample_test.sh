#!/usr/bin/env bash
# shellcheck source=harness.sh
. "$(dirname "$0")/harness.sh"

# space ROW...
space() {
	printf '%s\n' name,role,type,min,max,levels "$@" >space.csv
}

sample() {
	hone sample --space space.csv --seed 1 "$@"
}

distinct() {
	tail -n +2 | sort -u | wc -l
}

test_every_design_keeps_to_the_space() {
	space x,input,real,-1,1, y,output,real,,, re,input,log,1e-6,1e6, n,action,int,999999,1000001, \
		'g,input,choice,,,a|b' 't,input,real,,,90|105|120' 'x + t / 100 <= 1.5,constraint,,,,'
	for design in random sobol lhs grid; do
		sample -n 300 --design $design >points.csv 2>/dev/null
		expect_equal "$(head -n 1 points.csv)" x,re,n,g,t
		expect_equal "$(awk -F, 'NR > 1 && ($1 < -1 || $1 + $5 / 100 > 1.5 || $2 < 1e-6 || $2 > 1e6)' points.csv)" ''
		expect_equal "$(cut -d, -f3- points.csv | distinct)" 18
		expect_equal "$(cells n points.csv | sort -un | xargs)" '999999 1000000 1000001'
		[[ $design == grid ]] || expect_equal "$(distinct <points.csv)" 300
	done
}

test_only_a_seed_repeats_points() {
	space x,input,real,0,1,
	for design in random sobol lhs; do
		expect_equal "$(sample -n 5 -d $design)" "$(sample -n 5 -d $design)"
		[[ $(hone sample -s space.csv -n 5 -d $design) != "$(hone sample -s space.csv -n 5 -d $design)" ]]
	done
}

test_a_hypercube_fills_every_slice() {
	space x,input,real,0,50, y,input,real,0,50,
	sample -n 50 --design lhs >points.csv
	for name in x y; do
		expect_equal "$(cells $name points.csv | awk '{ print int($1) }' | sort -u | wc -l)" 50
	done
	expect_exit 2 'lhs needs -n' sample --design lhs
}

test_a_grid_is_even_and_includes_the_ends() {
	space x,input,real,0,1,
	expect_equal "$(sample -n 11 -d grid | xargs)" 'x 0 0.1 0.2 0.3 0.4 0.5 0.6 0.7 0.8 0.9 1'
	space x,input,log,1,100, 'g,input,choice,,,a|b' n,input,int,0,10,
	expect_equal "$(sample -n 18 -d grid | head -n 8 | xargs)" 'x,g,n 1,a,0 1,a,5 1,a,10 1,b,0 1,b,5 1,b,10 10,a,0'
	expect_exit 0 'has 18 points, not 20' sample -n 20 -d grid
}

test_a_small_space_is_used_up_before_a_point_comes_again() {
	space a,input,int,1,4, b,input,int,1,4, 'a < b,constraint,,,,'
	for design in random sobol lhs; do
		expect_equal "$(sample -n 6 -d $design | distinct)" 6
		expect_equal "$(sample -n 60 -d $design | tail -n +2 | sort | uniq -c | awk '{ print $1 }' | sort -u)" 10
	done
	sample -n 5 >tried.csv
	expect_equal "$(sample -n 9 --except tried.csv | distinct)" 1
	sample -n 6 >tried.csv
	expect_equal "$(sample --except tried.csv)" a,b
}

test_a_space_too_large_to_list() {
	space x{1..80}',input,choice,,,a|b|c'
	for design in random sobol lhs grid; do
		expect_equal "$(sample -n 100 -d $design | distinct)" 100
	done
}

test_a_speck_of_room_is_filled_evenly() {
	space x{0..9}',input,real,0,1,' "$(printf 'x%d + ' {0..8})x9 <= 1,constraint,,,,"
	sample -n 1000 >points.csv
	expect_equal "$(distinct <points.csv)" 1000
	expect_equal "$(awk -F, '{ sum = 0; for (i = 1; i <= NF; i++) sum += $i } sum > 1' points.csv)" ''
	# Each part of an even mixture has the mean 1/11.
	mean=$(cells x3 points.csv | awk '{ sum += $1 } END { print sum / NR }')
	expect_number "$mean > 0.08 && $mean < 0.102"
}

test_a_space_that_cannot_be_used_is_refused() {
	space x,input,real,0,1, 'x > 0.1,constraint,,,,' 'x < 0,constraint,,,,' 'x < 0.9,constraint,,,,'
	expect_exit 2 "space.csv, line 4, column name: the constraint 'x < 0' leaves no room" sample
	for name in trial_id miss y_pred trial_seconds; do
		space $name,input,real,0,1, y,output,real,,,
		expect_exit 2 "line 2, column name: hone keeps the name '$name'" sample
	done
	space trial_seconds,cost,real,,,
	expect_exit 2 'has no inputs' sample
}

test_an_endless_stream_ends_with_its_reader() {
	space x,input,real,0,1,
	expect_equal "$(sample | head -n 4 | rows)" 3
	sample | head -n 1 >/dev/null
	expect_exit 2 'No space left' bash -c 'hone sample -s space.csv >/dev/full'
}

test_a_pool_gives_each_row_once() {
	{ echo 'x,note' && printf '%d.0,"a, b"\n' {1..30}; } >pool.csv
	expect_equal "$(hone sample --from pool.csv -n 99 | sort)" "$(sort pool.csv)"
	expect_equal "$(hone sample --from pool.csv -n 12 | distinct)" 12
	expect_equal "$(hone sample --from pool.csv -n 99 --replace | rows)" 99
	printf '%s\n' X,y {1..20},7 >tried.csv
	printf '%s\n' x {21..29} >pending.csv
	expect_equal "$(hone sample --from pool.csv --except tried.csv --except pending.csv | tail -n +2)" '30.0,"a, b"'
	printf '%s\n' z 1 >other.csv
	expect_exit 2 'no column to match on' hone sample --from pool.csv --except other.csv
}

test_a_pool_is_drawn_from_evenly() {
	printf '%s\n' x {1..2000} >pool.csv
	mean=$(hone sample --from pool.csv -n 400 --seed 1 | awk 'NR > 1 && NR <= 201 { sum += $1 } END { print sum / 200 }')
	expect_number "$mean > 880 && $mean < 1120"
}

test_a_pool_is_completed_within_the_constraints() {
	space x,input,real,0,9, wait,action,real,0,9, 'x + wait <= 4.5,constraint,,,,'
	printf '%s\n' x {0..9} >pool.csv
	sample --from pool.csv >points.csv
	expect_equal "$(cells x points.csv | sort | xargs)" '0 1 2 3 4'
	expect_equal "$(awk -F, 'NR > 1 && ($2 == "" || $1 + $2 > 4.5)' points.csv)" ''
}

run_tests
