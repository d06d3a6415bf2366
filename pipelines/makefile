#!/usr/bin/env bash
# Prints where hone.mk is, in the form that make's include takes.
# shellcheck source-path=SCRIPTDIR disable=SC2034
set -euo pipefail
source "${BASH_SOURCE[0]%/*}/options.sh"

usage=''
summary='Print the path of the makefile that runs rounds.'
details='Set HONE_TRIAL to the command for one trial, and any of HONE_SPACE (space.csv), HONE_DIR (run), HONE_OPTIONS (those of hone loop) and ROUNDS (10), and then include it. It makes model.csv, trials.csv and curve.csv in HONE_DIR.'
example="HONE_TRIAL = ./kick {x} {y}
include \$(shell hone makefile)"
options=()
parse_options "$@"
((${#operands[@]} == 0)) || usage_error "it takes no operands, but there is '${operands[0]}'"

path=$(realpath -- "${BASH_SOURCE[0]%/*}/hone.mk")
printf '%s\n' "${path// /\\ }"
