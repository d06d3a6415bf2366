# Turns the --help of `verb` into entries of the tables that completion.bash reads.
/^Options:/ { in_options = 1 }
/^Example:/ { in_options = 0 }
!in_options { next }

/^  -|^      --/ {
	letter = $1 ~ /,$/ ? substr($1, 1, 2) : ""
	option = letter ? $2 : $1
	options = options option " "
}

/^          [^ ]+:/ {
	choice = substr($1, 1, length($1) - 1)
	printf "_hone_values['%s %s']+='%s '\n", verb, option, choice
	if (letter)
		printf "_hone_values['%s %s']+='%s '\n", verb, letter, choice
}

END { printf "_hone_options[%s]='%s'\n", verb, options }
