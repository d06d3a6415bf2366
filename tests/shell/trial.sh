# shellcheck shell=bash
# What the tests of hone trial share.

# points N: a table of x from 1 to N.
points() {
	echo x
	seq "$1"
}

# listed NAME [FILE]: that column on one line, with - for a blank.
listed() {
	cells "$@" | sed 's/^$/-/' | paste -sd ' '
}

# script NAME: makes a program of stdin.
script() {
	{ echo '#!/bin/sh' && cat; } >"$1"
	chmod +x "$1"
}

# ./rig X notes X in `ran` and its process in pid-X. It waits while hold-X exists, and exits as exit-X says.
make_rig() {
	: >ran
	script rig <<'END'
echo $$ >"pid-$1"
echo "$1" >>ran
while [ -e "hold-$1" ]; do sleep 0.02; done
[ ! -e "exit-$1" ] || exit "$(cat "exit-$1")"
echo "y=$(($1 * 10))"
END
}

ran() {
	paste -sd ' ' ran
}

# has_lines N FILE: at least so many.
has_lines() {
	(($(wc -l <"$2") >= $1))
}

# is_gone PID: a zombie counts, for a container may have nothing that reaps it.
is_gone() {
	! grep -Eq '^State:\s+[^Z[:space:]]' "/proc/$1/status" 2>/dev/null
}

# start_trial ARGUMENT...: on points.csv, in the background and in a process group of its own, as a terminal would.
start_trial() {
	: >said
	set -m
	env --default-signal hone trial points.csv "$@" >out.csv 2>said &
	set +m
}

# expect_trial_ends STATUS
expect_trial_ends() {
	local status=0
	wait $! 2>/dev/null || status=$?
	[[ $status == "$1" ]] || fail "expected exit $1, got $status: $(cat said)"
}

press_ctrl_c() {
	kill -INT -- "-$!"
	await grep -q 'Ctrl-C again' said
}
