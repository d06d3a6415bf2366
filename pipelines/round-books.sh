# shellcheck shell=bash disable=SC2034,SC2154 # with_run, in pipelines/round, declares the variables
# The run's books, which `hone campaign` keeps as a co-process. It ends when the loop does, however that ends.

open_books() {
	local passed=(--dir="$dir")
	pass_on passed space output input pool test import lookup seed budget max-cost rounds until start batch tests \
		repeat jobs max-failures paper manual maximize minimize target
	! has testing || passed+=(--testing)
	! has policy && [[ ${opt[method]} != regional ]] || passed+=(--regional)
	coproc clerk { OPENBLAS_NUM_THREADS=1 exec "$HONE" campaign "${passed[@]}"; }
}

# books ACTION [OPERAND]...: puts the reply in `plan`.
books() {
	local answer
	[[ -z ${clerk[1]-} ]] || printf '%s\0' "$@" >&"${clerk[1]}" || true
	while [[ ${clerk[0]-} ]] && IFS= read -r -d '' -u "${clerk[0]}" answer; do
		[[ $answer ]] || return 0
		[[ $answer != 'error '* ]] || die "${answer#* }"
		plan[${answer%% *}]=${answer#* }
	done
	die 'hone campaign, which keeps the books, has died'
}

close_books() {
	local questions=${clerk[1]-} process=${clerk_PID-}
	[[ $questions ]] || return 0
	exec {questions}>&-
	wait "$process"
}
