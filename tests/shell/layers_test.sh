#!/usr/bin/env bash
# The rules that keep lib/ in layers.
# shellcheck source=harness.sh
. "$(dirname "$0")/harness.sh"

layers=(base math csv cli space run learn model pick score campaign view api)

# folders_included_by FOLDER
folders_included_by() {
	sed -n 's|^#include "\([a-z]*\)/.*|\1|p' "$ROOT/lib/$1"/* | sort -u
}

test_every_folder_includes_only_those_below_it() {
	local path folder used below
	for path in "$ROOT"/lib/*/; do
		folder=$(basename "$path") below=" ${layers[*]} "
		[[ $below == *" $folder "* ]] || fail "lib/$folder has no place among the layers"
		below="${below%% "$folder" *} $folder "
		for used in $(folders_included_by "$folder"); do
			[[ $below == *" $used "* ]] || fail "lib/$folder includes $used/, which is above it"
		done
	done
}

test_learners_know_no_csv() {
	expect_equal "$(folders_included_by learn | grep -Evx 'base|math|learn' || true)" ''
}

test_only_cli_prints_or_exits() {
	cd "$ROOT/lib"
	expect_equal "$(grep -rlE '\b(printf|puts|perror|exit)\(|\(stderr|, stderr\)' . | grep -Ev '^./(cli/|base/memory.c)' || true)" ''
}

run_tests
