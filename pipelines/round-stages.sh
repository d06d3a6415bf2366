# shellcheck shell=bash disable=SC2154 # with_run, in pipelines/round, declares the variables
# Running a stage: hone's tool of that name, or the program that the user gave with --stage.

is_own() {
	[[ ${own[$1]-} ]]
}

# stage NAME COUNT INPUT OUTPUT [OPTION]...: COUNT and INPUT may be empty. The options are for hone's tool.
stage() {
	if is_own "$1"; then
		own_stage "${@:1:4}"
	else
		tool "$1" ${2:+-n "$2"} "${@:5}" ${3:+-- "$3"} >"$4"
	fi
}

# tool NAME [OPTION]...: with its seed for this part of this round, and the user's options for it.
tool() {
	local passed=(--seed="${plan[seed-$use-$1]}")
	case $1 in
	train | errormap) pass_on passed threads learner ;;
	predict | filter) pass_on passed threads ;;
	test) pass_on passed threads tolerance ;;
	esac
	"$HONE" "$1" "${passed[@]}" "${@:2}"
}

# quietly COMMAND...: a tool's remarks would come again each round, so only its errors are shown.
quietly() {
	local status=0
	"$@" 2>"$scratch/said" || status=$?
	((status < 2)) || { cat -- "$scratch/said" >&2 && exit 2; }
	return "$status"
}

own_stage() {
	local status=0
	HONE_SPACE=$dir/space.csv HONE_MODEL=${HONE_MODEL:-$dir/model.csv} HONE_DIR=$dir HONE_POOL=${opt[pool]-} \
		HONE_ROUND=${plan[round]} HONE_USE=$use HONE_COUNT=$2 HONE_SEED=${plan[seed-$use-$1]} \
		sh -c "${own[$1]}" <"${3:-/dev/null}" >"$4" || status=$?
	((status == 0)) || die "your $1 stage failed with exit $status: ${own[$1]}"
	case $1 in
	train) check_own_model train predict "$4" ;;
	errormap) check_own_model errormap filter "$4" ;;
	*) books check "$@" ;;
	esac
}

# check_own_model WRITER READER FILE
check_own_model() {
	local said
	[[ -s $3 ]] || die "your $1 stage must write a model to stdout, and wrote nothing"
	is_own "$2" || said=$("$HONE" inspect --model "$3" --part kind 2>&1) ||
		die "your $1 stage must write a hone model, unless you give --stage $2 too: ${said#*: }"
}

# forecast INPUT OUTPUT: adds the model's predictions.
forecast() {
	stage predict '' "$1" "$2" --model "$dir/model.csv"
}

# act INPUT OUTPUT [--explore]: sets the actions as learned.
act() {
	local aim=()
	pass_on aim maximize minimize target
	if is_own predict; then
		HONE_AIM=${aim[-1]} HONE_EXPLORE=${3:+1} own_stage predict '' "$1" "$2"
	else
		quietly tool predict --model "$dir/model.csv" "${aim[-1]}" "${@:3}" -- "$1" >"$2"
	fi
}
