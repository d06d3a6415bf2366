#!/usr/bin/env bash
# No paid trial is lost. KILLS=300 FULL_DISKS=100 tests/shell/kill_test.sh is the long form.
source "$(dirname "$0")/harness.sh"
source "$(dirname "$0")/rigs.sh"

unset MAKEFLAGS MAKELEVEL
ways=('loop --method active --jobs 2' 'make --method regional --tests 3' 'loop --paper --tests 3'
	'make --method active --repeat 2 --max-cost 40')

# start loop|make [OPTION]...: in the background, in a process group of its own, as a terminal would.
start() {
	local options=(--learner gp --threads 1 --seed 1 --start 4 --batch 3 --budget 16 "${@:2}")
	local rig=(env -u LD_PRELOAD ./rig '{x}' '{y}' '{trial_id}') # its log is the witness, so its disk never fills
	set -m
	if [[ $1 == make ]]; then
		make -sf "$ROOT/pipelines/hone.mk" HONE_OPTIONS="${options[*]}" HONE_TRIAL="${rig[*]}" 2>>said &
	else
		hone loop --space space.csv "${options[@]}" -- "${rig[@]}" 2>>said &
	fi
	set +m
}

# The rig notes its trial's id as it starts, and waits while the file `hold-N` exists, where it is the N-th.
make_logged_hill() {
	make_hill wear,cost,real,,
	mv rig unlogged
	cat >rig <<'END'
#!/bin/sh
echo "run $3" >>ran.log
place=$(awk -v id="$3" '$1 == "run" && ++n && $2 == id { last = n } END { print last }' ran.log)
while [ -e "hold-$place" ]; do sleep 0.02; done
LOG=/dev/null exec ./unlogged "$@"
END
	chmod +x rig
}

has_run() {
	(($(grep -c run ran.log) >= $1))
}

is_unlocked() {
	local file
	for file in run/run.lock run/rounds/*/*journal*; do
		[[ ! -e $file ]] || flock --nonblock "$file" true || return
	done
}

# Notes what was safe when the run broke off, and that no file is half written.
take_stock() {
	await has_ended $!
	await is_unlocked
	echo broken >>ran.log
	[[ -e run/run.csv ]] || return 0
	cells trial_id run/trials.csv | sed 's/^/safe /' >>ran.log
	hone merge run/trials.csv >/dev/null
	[[ ! -e run/model.csv ]] || hone inspect --model run/model.csv --part kind >/dev/null
}

# No trial that was safe has run again, and each break has cost no more than the two that were in flight.
expect_as_unbroken() {
	expect_equal "$(timeless run)" "$(timeless "$1")"
	cmp run/curve.csv "$1/curve.csv"
	cmp run/model.csv "$1/model.csv"
	awk '$1 == "safe" { safe[$2] } $1 == "broken" { spare += 2 }
		$1 == "run" { if ($2 in safe || ($2 in ran && --spare < 0)) exit 1; ran[$2] }' ran.log ||
		fail 'a finished trial was run again'
}

# for_each_way COUNT BREAK: runs loops to their end, each way in turn, until BREAK has broken them off so many times.
for_each_way() {
	local breaks=0 turn=0 way options
	make_logged_hill
	while ((breaks < $1)); do
		way=$((turn++ % ${#ways[@]}))
		read -ra options <<<"${ways[way]}"
		[[ -d unbroken-$way ]] || { rm -rf run && start "${options[@]}" && wait $! && mv run "unbroken-$way"; }
		rm -rf run && : >ran.log
		until "$2" $((breaks++ < $1)) "${options[@]}"; do take_stock; done
		breaks=$((breaks - 1))
		expect_as_unbroken "unbroken-$way"
	done
	echo "$breaks breaks in $turn runs" >&2
}

# group_members GROUP: the ids of its processes, of which the rig is not one.
group_members() {
	cat /proc/[0-9]*/stat 2>/dev/null | awk -v group="$1" '{ id = $1; sub(/.*\) /, "") } $1 != "Z" && $3 == group { print id }'
}

has_ended() {
	[[ -z $(group_members "$1") ]]
}

# kill_soon WHETHER WAY...: kills the whole group, its leader, or any one stage. Succeeds if the run ended first.
kill_soon() {
	local status=0 victims=()
	start "${@:2}"
	if (($1)); then
		sleep "$(printf '0.%03d' $((RANDOM % ${KILL_WITHIN_MS:-150})))"
		victims=("-$!" $! "$(group_members $! | shuf -n 1 || true)")
		kill -KILL -- "${victims[RANDOM % 3]}" 2>/dev/null || true
	fi
	wait $! 2>/dev/null || status=$?
	((status == 0 || ((status == 137 || status == 2) && $1))) || fail "exit $status: $(tail -n 3 said)"
	return "$status"
}

fill_disk_soon() {
	local status=0
	: >writes
	FULL_DISK=$PWD/writes FULL_DISK_AFTER=$(($1 ? 1 + RANDOM % 30 : 1000000)) LD_PRELOAD=$PWD/full_disk.so \
		ASAN_OPTIONS=verify_asan_link_order=0 start "${@:2}"
	wait $! || status=$?
	((status == 0 || (status == 2 && $1))) || fail "exit $status: $(tail -n 3 said)"
	return "$status"
}

test_kills_at_random_moments() {
	for_each_way "${KILLS:-10}" kill_soon
}

test_a_disk_that_fills_at_random_moments() {
	"${CC:-cc}" -shared -fPIC -o full_disk.so "$ROOT/tests/shell/full_disk.c"
	for_each_way "${FULL_DISKS:-8}" fill_disk_soon
}

expect_end() {
	local status=0
	wait $! || status=$?
	expect_equal "$status" "$1"
}

test_the_first_ctrl_c_lets_the_trial_finish_and_the_second_ends_it() {
	make_logged_hill
	touch hold-2 hold-4
	start loop
	await has_run 2
	kill -INT -- "-$!"
	await grep -qi 'ctrl-c' said
	rm hold-2
	expect_end 2
	expect_equal "$(rows run/trials.csv) $(grep -c run ran.log)" '2 2'
	start loop
	await has_run 4
	while kill -INT $! 2>/dev/null; do sleep 0.2; done
	expect_end 2
	expect_equal "$(rows run/trials.csv)" 3
	start loop --budget 3 --batch 9 --rounds 1
	expect_end 0
	expect_equal "$(latest trials) $(grep -c run ran.log)" '3 4'
}

test_make_waits_for_the_trial_after_ctrl_c() {
	make_logged_hill
	touch hold-6
	start make
	await has_run 6
	kill -INT -- "-$!"
	await grep -qi 'ctrl-c' said
	rm hold-6
	wait $! || true
	grep -q 'stopped in round 2' said || fail 'make ended before the round did'
	expect_equal "$(rows run/trials.csv) $(grep -c run ran.log)" '6 6'
}

test_a_smaller_budget_keeps_what_the_journal_has() {
	make_logged_hill
	touch hold-1
	start loop --jobs 2
	await has_run 4
	await awk 'END { exit NR < 4 }' run/rounds/1/train.journal
	kill -KILL -- "-$!"
	wait $! 2>/dev/null || take_stock
	start loop --budget 1
	expect_end 0
	expect_equal "$(rows run/trials.csv) $(grep -c run ran.log)" '3 4'
}

test_the_lock_refuses_a_second_loop_and_no_daemon_inherits_it() {
	make_logged_hill
	touch hold-1 daemon-stays
	start loop --rounds 1 --stage 'train=setsid sh -c "while [ -e daemon-stays ]; do sleep 0.05; done" >/dev/null 2>&1 &
		hone train --space space.csv --learner gp'
	await has_run 1
	expect_exit 2 'in use' hill --budget 5
	rm hold-1
	expect_end 0
	hill --rounds 1
	rm daemon-stays
}

run_tests
