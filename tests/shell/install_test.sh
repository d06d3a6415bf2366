#!/usr/bin/env bash
# make install and uninstall, what they put in place, and the check for packages.
# shellcheck source=harness.sh disable=SC2016
. "$(dirname "$0")/harness.sh"

hone_make() {
	MAKEFLAGS='' make -s -C "$ROOT" BIN="${BIN#"$ROOT/"}" BUILD="${BUILD#"$ROOT/"}" "$@"
}

# Installed in one place and then moved, so that nothing can lean on a path from the build.
prefix="$SANDBOX/moved here"
hone_make install DESTDIR="$SANDBOX/a stage" PREFIX=/usr
mv "$SANDBOX/a stage/usr" "$prefix"
ln -sf "$prefix/bin/hone" "$SANDBOX/path/hone"
verbs=$(hone --help | awk '/^Options:/ { exit } /^  [a-z]/ { print $1 }')

options_of() {
	hone "$1" --help | sed -nE '/^Options:/,/^Example:/ s/^  (-., |    )(--[a-z-]+).*/\2/p'
}

test_an_installed_hone_runs_a_loop() {
	printf '%s\n' name,role,type,min,max x,input,real,0,1 y,output,real,, >space.csv
	hone loop --space space.csv --budget 8 --start 6 --learner forest -- echo 'y={x}' 2>/dev/null
	expect_equal "$(rows run/trials.csv)" 8
	expect_equal "$(hone makefile | xargs realpath)" "$(realpath "$prefix/include/hone.mk")"
	expect_equal "$(ls "$prefix/bin")" hone
	expect_equal "$(find "$prefix" -type l -lname '/*')" ''
}

# completions WORD...: what bash would offer for the last.
completions() {
	COMP_WORDS=(hone "$@") COMP_CWORD=$#
	_hone
	printf '%s\n' "${COMPREPLY[@]}"
}

test_every_option_has_a_manual_entry_and_a_completion() {
	# shellcheck source=/dev/null
	source "$prefix/share/bash-completion/completions/hone"
	for verb in $verbs; do
		options=$(options_of "$verb")
		[[ $options == *--version ]] || fail "no options from $verb"
		expect_equal "$(completions "$verb" --)" "$options"
		expect_equal "$(sed -nE 's/\\-/-/g; s/^\\fB(-., )?(--[a-z-]+).*/\2/p' "$prefix/share/man/man1/hone-$verb.1")" "$options"
	done
	expect_equal "$(completions pr)" predict
	expect_equal "$(completions sample --design s)" sobol
	expect_equal "$(completions loop --method = r)" regional
	expect_equal "$(completions loop -- ./rig --)" ''
}

test_the_reference_of_the_tools_agrees_with_their_help() {
	for verb in $verbs; do
		grep -qE "^(## |\| )\`$verb\`" "$ROOT/docs/tools.md" || fail "docs/tools.md leaves out $verb"
		options=$(options_of "$verb")
		for option in $(sed -n "/^## \`$verb\`/,/^## /p" "$ROOT/docs/tools.md" | grep -oE '`--[a-z-]+' | tr -d '`'); do
			grep -qx -e "$option" <<<"$options" || fail "docs/tools.md gives $verb the option $option"
		done
	done
}

test_uninstall_removes_all_of_hone_and_nothing_else() {
	cp -a "$prefix" copy
	echo 'a verb of my own' >copy/share/man/man1/hone-mine.1
	hone_make uninstall PREFIX="$PWD/copy"
	expect_equal "$(find copy ! -type d)" copy/share/man/man1/hone-mine.1
}

test_a_missing_package_is_named() {
	PKG_CONFIG_LIBDIR=$PWD expect_exit 2 "^Missing: .*libnlopt-dev.*'make setup'" hone_make BUILD="$PWD/build"
	expect_equal "$(hone_make setup needs-build 2>&1)" ''
}

# block LANGUAGE: that code from the library's page.
block() {
	awk -v start="\`\`\`$1" '/^```/ { inside = $0 == start; next } inside' "$ROOT/docs/library.md"
}

test_c_and_python_agree_in_the_example_and_in_the_manual() {
	MAKEFLAGS='' BUDGET=120 SHOTS=20 "$ROOT/examples/controller/run" "$PWD/a folder" >said 2>&1 || fail "$(cat said)"
	grep -q 'same wait for 20 of 20 shots' said || fail "$(cat said)"
	expect_exit 2 '^hone predict: .*nothing.csv' python3 "$ROOT/examples/controller/coprocess.py" nothing.csv <<<0,0,120,0

	cd 'a folder'
	read -ra flags <<<"${CFLAGS-}"
	block c | cc -x c - "${flags[@]}" -Wall -Werror -I"$prefix/include" -L"$prefix/lib" -lhone -o shoot
	expect_equal "$(LD_LIBRARY_PATH=$prefix/lib ./shoot)" "$(python3 <(block python))"
}

run_tests
