# shellcheck shell=bash
# Sourced by the examples' scripts. It sets `here` to the example's folder, and puts this checkout's hone on PATH.
set -euo pipefail
shopt -s inherit_errexit

here=$(cd "$(dirname "$0")" && pwd)
root=${here%/examples/*}
BIN=${BIN:-$root/bin}
BUILD=${BUILD:-$root/build}
[[ $BIN == /* ]] || BIN=$root/$BIN
[[ $BUILD == /* ]] || BUILD=$root/$BUILD

hone() {
	"$BIN/hone" "$@"
}
