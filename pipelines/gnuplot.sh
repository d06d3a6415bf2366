# shellcheck shell=bash
# What hone plot and hone report share: a scratch folder, gnuplot, and handing over only a finished result.
set -euo pipefail
# shellcheck source=options.sh
source "${BASH_SOURCE[0]%/*}/options.sh"

start_drawing() {
	command -v gnuplot >/dev/null || die 'this needs gnuplot; on Debian or Ubuntu, install gnuplot-nox'
	scratch=$(mktemp -d) || exit 2
	trap 'rm -rf -- "$scratch"' EXIT
}

# Runs the script on stdin, without the user's own settings. Its warnings are shown only if it fails.
run_gnuplot() {
	gnuplot --default-settings 2>"$scratch/said" || die "gnuplot failed: $(tail -n 3 "$scratch/said")"
}

# deliver FILE: to stdout, whose reader may have had enough.
deliver() {
	cat -- "$1" || (($? == 128 + $(kill -l PIPE))) || exit 2
}
