# shellcheck shell=bash
# What lib/cli is to the C tools: one table a pipeline gives its parsing, checks, --help and --version.
#
#   usage='[OPTION]... RUN'  summary='One line.'  details='A paragraph, or nothing.'  example='hone plot run'
#   options=(
#       's space   FILE  file    the inputs and outputs'    # letter or -, name, value or -, check, help
#       '- jobs    N     1..999  trials at once'
#       '- method  NAME  choice  how to choose'
#       '= active  where the model is least sure'           # an alternative of the choice above
#   )
#   parse_options "$@"
#
# A check is flag, text, file (one that can be read), seed, number (0 or more), choice, or LOW..HIGH for a whole
# number. Afterwards ${opt[NAME]} is the last value given (1 for a flag) and is unset otherwise, `given` holds every
# option in order as --NAME=VALUE or --NAME, and `operands` holds the other words.
# shellcheck disable=SC2034,SC2154 # the table and the results belong to the pipeline

: "${HONE:?run this as: hone ${0##*/}}"
declare -A opt=() option_names=() option_checks=() option_choices=()
declare -a given=() operands=()

note() {
	printf 'hone %s: %s\n' "${0##*/}" "$*" >&2
}

die() {
	note "$@" || true
	exit 2
}

usage_error() {
	die "$* (see 'hone ${0##*/} --help')"
}

# help_entry LABEL INDENT TEXT: the text, wrapped at 80 columns, beside the label or below a long one.
help_entry() {
	local label=$1 indent=$2 line
	((${#label} + 2 <= indent)) || { printf '%s\n' "$label" && label=; }
	while IFS= read -r line; do
		printf '%-*s%s\n' "$indent" "$label" "${line% }"
		label=
	done < <(fold -s -w $((80 - indent)) <<<"$3")
}

print_help() {
	local row letter name value help label
	printf 'Usage: hone %s %s\n%s\n' "${0##*/}" "$usage" "$summary"
	[[ -z ${details-} ]] || help_entry '' 0 "$details"
	printf '\nOptions:\n'
	for row in "${options[@]}" 'h help - flag show this help' '- version - flag show the version'; do
		if [[ $row == =* ]]; then
			read -r _ name help <<<"$row"
			help_entry "          $name:" 28 "$help"
			continue
		fi
		read -r letter name value _ help <<<"$row"
		label="  -$letter, --$name $value"
		label=${label/#  --,/     }
		help_entry "${label% -}" 26 "$help"
	done
	printf '\nExample:\n  %s\n' "${example//$'\n'/$'\n'  }"
}

# check_option NAME VALUE
check_option() {
	local check=${option_checks[$1]} LC_ALL=C
	[[ $2 ]] || usage_error "--$1 was given an empty value"
	case $check in
	file) [[ -r $2 && ! -d $2 ]] || die "--$1: cannot read the file '$2'" ;;
	number) [[ $2 =~ ^([0-9]+\.?[0-9]*|\.[0-9]+)([eE][-+]?[0-9]+)?$ ]] ||
		usage_error "--$1 takes a number, 0 or more, not '$2'" ;;
	seed) [[ $2 =~ ^[0-9]{1,20}$ && (${#2} -lt 20 || ${2}x < 18446744073709551616x) ]] ||
		usage_error "--$1 takes a whole number from 0 to 2^64-1, not '$2'" ;;
	choice) [[ $2 != *,* && ${option_choices[$1]}, == *", $2,"* ]] ||
		usage_error "--$1 takes one of${option_choices[$1]#,}, not '$2'" ;;
	*..*) if ! [[ $2 =~ ^(0|[1-9][0-9]{0,17})$ ]] || (($2 < ${check%..*} || $2 > ${check#*..})); then
		usage_error "--$1 takes a whole number from ${check%..*} to ${check#*..}, not '$2'"
	fi ;;
	esac
}

# Sets `words` from what getopt printed, which is quoted for the shell.
unquote_words() {
	local rest=$1 word="^ ('(([^']|'[\\]'')*)'|[^ ']+)" LC_ALL=C
	while [[ $rest =~ $word ]]; do
		rest=${rest:${#BASH_REMATCH[0]}}
		case ${BASH_REMATCH[1]} in
		\'*) words+=("${BASH_REMATCH[2]//"'\\''"/\'}") ;;
		*) words+=("${BASH_REMATCH[1]}") ;;
		esac
	done
}

# Sets `words` to the options, each apart from its value, then --, then the operands.
sort_words() {
	local - row fields name colon letters=h names=help,version said
	set -f
	for row in "${options[@]}"; do
		# shellcheck disable=SC2206 # split into words, which is much quicker than read
		fields=($row)
		[[ $row == =* ]] && option_choices[$name]+=", ${fields[1]}" && continue
		name=${fields[1]}
		[[ ${fields[3]} == flag ]] && colon= || colon=:
		[[ ${fields[0]} == - ]] || letters+=${fields[0]}$colon
		names+=,$name$colon
		option_names+=([-${fields[0]}]=$name [--$name]=$name)
		option_checks[$name]=${fields[3]}
	done
	if ! said=$(unset POSIXLY_CORRECT GETOPT_COMPATIBLE && LC_ALL=C exec getopt -o "$letters" -l "$names" -- "$@" 2>&1); then
		said=${said%%$'\n'*}
		said=${said#getopt: }
		usage_error "${said/#unrecognized/unknown}"
	fi
	unquote_words "$said"
}

parse_options() {
	local words=() name
	sort_words "$@"
	set -- "${words[@]}"
	while [[ $1 != -- ]]; do
		case $1 in
		-h | --help) print_help && exit ;;
		--version) exec "$HONE" --version ;;
		esac
		name=${option_names[$1]}
		if [[ ${option_checks[$name]} == flag ]]; then
			opt[$name]=1 given+=("--$name")
		else
			check_option "$name" "$2"
			opt[$name]=$2 given+=("--$name=$2")
			shift
		fi
		shift
	done
	operands=("${@:2}")
}

# pass_on ARRAY NAME...: adds to the array those of the named options that were given.
pass_on() {
	local -n passed_to=$1
	local word
	for word in "${given[@]}"; do
		[[ " ${*:2} " != *" ${option_names[${word%%=*}]} "* ]] || passed_to+=("$word")
	done
}
