# shellcheck shell=bash disable=SC2034,SC2154 # pipelines/compare declares the variables
# The options of compare, and what each method of a comparison passes to hone loop.

declare -A known_methods=(
	[random]='--method passive'
	[sobol]='--method passive --design sobol'
	[active]='--method active'
	[regional]='--method regional'
	[paper]='--paper'
	[cost-blind]='--cost-weight 0'
	[variance]='--by variance'
	[variance-cost]='--by variance-cost'
	[variance-noise]='--by variance-noise'
)

# Its own options, then those of the loop that every method can take, whose names go in `shared`.
define_compare_options() {
	local row name loop_options
	define_options
	loop_options=("${options[@]}")
	options=(
		'm method    NAME[=OPTIONS] text random, sobol, active, regional, paper, cost-blind, variance, variance-cost, variance-noise, or any name with options for hone loop; may be repeated (default: random,sobol,active)'
		'- against   NAME    text    a further method to measure the others against'
		'- seeds     N       1..10000 runs of each method (default: 10)'
		'- seed      N       0..1000000000000000 the first seed (default: 1)'
		'd dir       FOLDER  text    where the runs are kept (default: comparison)'
		'j jobs      N       1..10000 runs at once (default: one for each core)'
		'- test-size N       1..1000000000 random trials to score on, if there is no --test (default: 500)'
		'q quiet     -       flag    no line for each run'
	)
	for row in "${loop_options[@]}"; do
		read -r _ name _ <<<"$row"
		case $name in
		method | dir | seed | jobs | quiet | threads | manual | design | by | cost-weight | paper | no-errormap) ;;
		*) [[ $row == =* ]] || options+=("$row") shared+=("$name") ;;
		esac
	done
}

# add_method NAME[=OPTIONS]
add_method() {
	local name=${1%%=*} own=
	[[ $name =~ ^[[:alnum:]][[:alnum:]_+-]*$ ]] || usage_error "a method's name is letters, digits and dashes, not '$name'"
	[[ -z ${recipes[$name]-} ]] || usage_error "the method $name is given twice"
	if [[ $1 == *=* ]]; then
		own=${1#*=}
	elif [[ -z ${known_methods[$name]-} ]]; then
		usage_error "no method is called $name; give it options for hone loop, as in --method '$name=--learner gp'"
	fi
	methods+=("$name")
	recipes+=(["$name"]="${known_methods[$name]-} $own")
	xargs true <<<"$own" 2>/dev/null || usage_error "the options of $name have a quote that is never closed"
}

# The baselines are added unless one of them is there. A pool has no Sobol order.
read_methods() {
	local words=() names word name baselines=(random sobol)
	! has pool || baselines=(random)
	pass_on words method
	((${#words[@]})) || words=(active)
	for word in "${words[@]#--method=}"; do
		names=("$word")
		[[ $word == *=* ]] || IFS=, read -ra names <<<"$word"
		for name in "${names[@]}"; do add_method "$name"; done
	done
	[[ ${recipes[random]-}${recipes[sobol]-} ]] || for name in "${baselines[@]}"; do add_method "$name"; done
	against=(--against=random --against=sobol)
	pass_on against against
	for name in "${against[@]:2}"; do
		[[ ${recipes[${name#*=}]-} ]] || usage_error "--against ${name#*=}: that is not one of the methods"
	done
}

# recipe_words METHOD: sets `words`. xargs splits at spaces and honours quotes, and runs nothing that it finds in them.
recipe_words() {
	mapfile -d '' -t words < <(xargs -r printf '%s\0' <<<"${recipes[$1]}")
}

# A folder's runs may be taken further, but must not be mixed with runs of another kind.
check_unchanged() {
	local file=$dir/$1/options words word kept=() now
	recipe_words "$1"
	pass_on kept test-size "${shared[@]}"
	for word in "${kept[@]}"; do
		[[ $word == --@(budget|max-cost|rounds)=* ]] || words+=("$word")
	done
	now=$(printf '%s\n' "${words[@]}" -- "${operands[@]}" | sed -E '/^--(budget|max-cost|rounds)$/,+1d')
	if compgen -G "$dir/$1/*/curve.csv" >/dev/null && [[ $(<"$file") != "$now" ]]; then
		die "$dir/$1 was run with other options, which $file lists; delete that folder, or give another --dir"
	fi
	mkdir -p -- "$dir/$1"
	printf '%s\n' "$now" >"$file"
}
