# shellcheck shell=bash
# Sourced by every shell test. A test file defines test_* functions and ends with run_tests.
set -euo pipefail

ROOT=$(cd "$(dirname "${BASH_SOURCE[0]}")/../.." && pwd)
BIN=${BIN:-$ROOT/bin}
BUILD=${BUILD:-$ROOT/build}

# Only hone goes on PATH, as after an install.
SANDBOX=$(mktemp -d)
trap 'rm -rf "$SANDBOX"' EXIT
mkdir "$SANDBOX/path"
ln -s "$BIN/hone" "$SANDBOX/path/hone"
PATH=$SANDBOX/path:$PATH

fail() {
	echo "$*" >&2
	exit 1
}

# expect_equal ACTUAL EXPECTED
expect_equal() {
	[[ $1 == "$2" ]] || fail "expected '$2', got '$1'"
}

# expect_number 'A < B': an awk comparison.
expect_number() {
	awk "BEGIN { exit !($1) }" || fail "not true: $1"
}

# expect_exit STATUS PATTERN COMMAND...: the command exits so, with the pattern on its stderr.
expect_exit() {
	local status=0 message
	message=$("${@:3}" 2>&1 >/dev/null) || status=$?
	[[ $status == "$1" ]] || fail "expected exit $1, got $status from ${*:3}: $message"
	grep -Eq -- "$2" <<<"$message" || fail "expected /$2/ from ${*:3}, got: $message"
}

# await COMMAND...: until it succeeds. The limit is only against a hang.
await() {
	local tries
	for ((tries = 0; tries < 3000; tries++)); do
		! "$@" 2>/dev/null || return 0
		sleep 0.02
	done
	fail "waited in vain for: $*"
}

# rows [FILE]: how many rows stand below the header.
rows() {
	awk 'END { print NR - 1 }' "$@"
}

# cells NAME [FILE]: that column, of a table with no quoted commas.
cells() {
	awk -F, -v name="$1" 'NR == 1 { for (i = 1; i <= NF; i++) if ($i == name) at = i; if (!at) exit 1; next }
		{ print $at }' "${@:2}"
}

# Runs each test in an empty folder of its own; ONLY=pattern picks some.
run_tests() {
	local name status failed=0
	for name in $(compgen -A function test_ | grep -E -- "${ONLY:-.}"); do
		mkdir "$SANDBOX/$name"
		set +e
		(
			set -e
			cd "$SANDBOX/$name"
			"$name"
		)
		status=$?
		set -e
		((status == 0)) || { echo "failed: $name" >&2 && failed=1; }
	done
	return "$failed"
}
