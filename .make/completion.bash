# shellcheck shell=bash disable=SC2154 # the tables stand above this in the installed file
_hone() {
	local word=${COMP_WORDS[COMP_CWORD]} before=${COMP_WORDS[COMP_CWORD - 1]} verb=${COMP_WORDS[1]} offers=
	[[ $before != = ]] || before=${COMP_WORDS[COMP_CWORD - 2]}
	[[ $word != = ]] || word=
	if ((COMP_CWORD == 1)); then
		offers="$_hone_verbs help --help --version"
	elif [[ $verb == help ]]; then
		offers=$_hone_verbs
	elif [[ " ${COMP_WORDS[*]:0:COMP_CWORD} " == *' -- '* ]]; then
		offers= # the user's own command
	elif [[ $word == -* ]]; then
		offers=${_hone_options[$verb]-}
	else
		offers=${_hone_values[$verb $before]-}
	fi
	mapfile -t COMPREPLY < <(compgen -W "$offers" -- "$word")
}

complete -o default -F _hone hone
