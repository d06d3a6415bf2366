# shellcheck shell=bash disable=SC2034,SC2154 # with_run, in pipelines/round, declares the variables
# The options that loop and round share, and which of them do not go together.

define_options() {
	options=(
		's space      FILE    file    the inputs and outputs'
		'd dir        FOLDER  text    where the run is kept (default: run)'
		'b budget     N       1..1000000000 the most trials, tests and failures included'
		'- max-cost   C       number  the most that the trials may cost together'
		'- rounds     N       0..1000000000 the most rounds; the first design is round 1'
		"- until      TEST    text    stop when independent tests show it, as in 'rmse<0.1'"
		'- method     NAME    choice  how to choose trials (default: active)'
		'= active     where they would teach the model most'
		'= regional   where fresh tests show that it misses'
		'= passive    at random'
		'- start      N       1..1000000000 points in the first design'
		'- batch      N       1..1000000000 points in each later round (default: grows with the data)'
		'- design     NAME    choice  how to draw the first design, and all passive rounds'
		'= sobol      evenly spread (the default under active)'
		'= random     independent'
		'= lhs        a Latin hypercube'
		'= grid       a regular grid'
		'- pool       FILE    file    take the candidates from this table, each once'
		'- output     NAME    text    with --pool and no --space: what is measured; may be repeated'
		'- input      NAME    text    with --output: a column to predict from (default: all); may be repeated'
		'- import     FILE    file    start from these results, which do not count toward the limits'
		'- test       FILE    file    score each round on these results, and never train on them'
		'- test-from  FILE    file    draw fresh test trials from these real-world situations'
		'- tests      N       0..1000000000 fresh test trials in each round'
		'- tolerance  [Y=]T   text    the largest error that is not a miss'
		'- maximize   Y       text    learn a policy: set the actions so as to get Y'
		'- minimize   Y       text    or to avoid it'
		'- target     Y=V     text    or to reach the value or column V'
		'- paper      -       flag    regional as in 1995: --random-actions --no-reuse --keep 0.5, and a batch of half the first design'
		'- no-errormap -      flag    under regional, train anywhere'
		'- random-actions -   flag    train with random actions, not the learned ones'
		'- no-reuse   -       flag    never train on test trials'
		'- keep       SHARE   number  train on each batch and this share of the last training set'
		'- manual     -       flag    no command: write todo.csv, and take it in on the next call'
		'- stage      NAME=COMMAND text your own sample, train, predict, test, errormap, filter or merge'
		'- seed       N       seed    give the same result each time; the folder remembers it'
		'q quiet      -       flag    no line for each round'
		'- stream     -       flag    trial: one long-lived COMMAND answers every row'
		'- lookup     FILE    file    trial: replay recorded results'
		'j jobs       N       1..10000 trial: how many at once'
		'- timeout    SECONDS number  trial: end one that takes longer'
		'- retries    N       0..1000 trial: try a failed one again'
		'- max-failures N     1..1000000000 trial: stop after so many in a row'
		'- workdir    FOLDER  text    trial: give each a folder of its own in this one'
		'- template   FILE    text    trial: fill this in, in that folder; may be repeated'
		'- repeat     N       1..1000000 trial: replicates of each point of a batch'
		'- learner    NAME    text    train and errormap: what to fit, such as forest (default: auto)'
		'- by         RULE    text    filter: the rule of the active method'
		'- cost-weight W      number  filter: how much cost weighs; 0 is blind to it'
		'- threads    N       1..256  how many cores to learn on (default: all)'
	)
}

# has NAME...: whether any of these options was given.
has() {
	local name
	for name; do
		[[ -z ${opt[$name]-} ]] || return 0
	done
	return 1
}

# at_most_one NAME...
at_most_one() {
	local name first=
	for name; do
		has "$name" || continue
		[[ -z $first ]] || usage_error "--$first and --$name do not go together"
		first=$name
	done
}

# refuse_without WHAT NAME...: none of these options may be given, for lack of that.
refuse_without() {
	local name
	for name in "${@:2}"; do
		! has "$name" || usage_error "--$name needs $1"
	done
}

read_own_stages() {
	local word stages=()
	pass_on stages stage
	for word in "${stages[@]#--stage=}"; do
		[[ $word =~ ^(sample|train|predict|test|errormap|filter|merge)=. ]] ||
			usage_error "--stage takes NAME=COMMAND, for sample, train, predict, test, errormap, filter or merge, not '$word'"
		own[${word%%=*}]=${word#*=}
	done
}

check_rig() {
	at_most_one manual lookup stream
	if has manual lookup; then
		((${#operands[@]} == 0)) || usage_error "--manual and --lookup take no command, but there is '${operands[0]}'"
	else
		((${#operands[@]})) || usage_error 'say how to run a trial: -- COMMAND, --lookup FILE or --manual'
	fi
}

# Each round reads these again, so a pipe will not do.
check_files() {
	local name
	for name in pool import test test-from lookup; do
		! has "$name" || [[ -f ${opt[$name]} ]] || die "--$name: '${opt[$name]}' is not a plain file; save it to one"
	done
}

settle_method() {
	! has paper || : "${opt[method]:=regional}" "${opt[keep]:=0.5}" "${opt[random-actions]:=1}" "${opt[no-reuse]:=1}"
	: "${opt[method]:=active}"
	[[ ${opt[method]} == regional ]] || refuse_without '--method regional' paper no-errormap
	[[ ${opt[method]} == active ]] || refuse_without '--method active' by cost-weight
	has maximize minimize target paper || refuse_without '--maximize, --minimize or --target' random-actions
	! has maximize minimize target || opt[policy]=1
	# The baseline stays plain random sampling: a policy's tests, with their learned actions, would not be.
	[[ ${opt[method]} != passive ]] || ! has policy || opt[random-actions]=1 opt[no-reuse]=1
}

# Sets opt[testing] if rounds are to buy fresh tests. A test file can judge predictions, but not a policy.
settle_tests() {
	if has until && { has policy || ! has test; }; then
		[[ ${opt[tests]-} != 0 ]] || usage_error '--until needs fresh tests here: leave out --tests 0'
		opt[testing]=1
	fi
	if [[ ${opt[method]} == regional ]] || has test-from || { has policy && [[ ${opt[method]} == active ]]; }; then
		opt[testing]=1
	fi
	[[ ${opt[tests]-} != 0 || ${opt[method]} != regional ]] || has no-errormap ||
		usage_error 'the error map is made from tests: leave out --tests 0, or give --no-errormap'
}

# A stage that would never be called is a mistake.
check_own_stages() {
	! is_own errormap || { [[ ${opt[method]} == regional ]] && ! has no-errormap; } ||
		usage_error '--stage errormap needs --method regional, with its error map'
	! is_own filter || { [[ ${opt[method]} != passive ]] && ! has no-errormap; } ||
		usage_error '--stage filter needs --method active, or regional with its error map'
	! is_own test || has testing tests test || usage_error '--stage test needs tests: give --test, --tests or --test-from'
}

settle_options() {
	: "${opt[dir]:=run}"
	read_own_stages
	at_most_one space output
	has space || { has pool && has output; } || usage_error 'give --space, or --pool and --output'
	has output || refuse_without '--pool and --output' input
	check_rig
	check_files
	at_most_one maximize minimize target
	at_most_one pool design
	settle_method
	settle_tests
	check_own_stages
}
