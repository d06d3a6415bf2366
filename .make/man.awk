# Turns --help into a man page. Set `version`, and either `verb` or, for hone's own page, the verbs in `others`.
function roff(text,    out, i, letter) {
	for (i = 1; i <= length(text); i++) {
		letter = substr(text, i, 1)
		out = out (letter == "\\" ? "\\e" : letter == "-" ? "\\-" : letter == "'" ? "\\(aq" : letter)
	}
	return out ~ /^\./ ? "\\&" out : out
}

# A label, and any text that stands two spaces or more after it.
function item(line,    gap) {
	sub(/^ +/, "", line)
	gap = index(line "  ", "  ")
	print ".TP\n\\fB" roff(substr(line, 1, gap - 1)) "\\fR"
	prose(substr(line, gap))
}

function prose(line) {
	sub(/^ +/, "", line)
	if (line != "")
		print roff(line)
}

function end_choices() {
	if (in_choices)
		print ".RE"
	in_choices = 0
}

NR == 1 {
	usage = substr($0, length("Usage: ") + 1)
	next
}

NR == 2 {
	name = verb ? "hone-" verb : "hone"
	summary = tolower(substr($0, 1, 1)) substr($0, 2)
	sub(/\.$/, "", summary)
	print ".\\\" Made from hone --help.\n.TH " toupper(name) " 1 \"\" \"" version "\" \"hone manual\"\n.nh\n.ad l"
	print ".SH NAME\n" roff(name) " \\- " roff(summary) "\n.SH SYNOPSIS\n" roff(usage) "\n.SH DESCRIPTION\n" roff($0)
	starts_paragraph = 1
	next
}

/^$/ {
	starts_paragraph = 1
	next
}

/^[A-Z][a-z]+( [a-z]+)?:$/ {
	end_choices()
	section = toupper(substr($0, 1, length($0) - 1))
	print ".SH " section (section == "EXAMPLE" ? "\n.nf" : "")
	next
}

section == "EXAMPLE" { print roff(substr($0, 3)); next }

section == "" {
	if (starts_paragraph)
		print ".PP"
	starts_paragraph = 0
	print roff($0)
	next
}

/^  [^ ]|^      --/ { end_choices(); item($0); next }

/^          [^ ]+:/ {
	if (!in_choices++)
		print ".RS"
	sub(/:/, " ")
	item($0 " ")
	next
}

{ prose($0) }

END {
	print ".fi\n.SH EXIT STATUS\n0 for success, 1 for a requirement that is not met, and 2 for any error.\n.SH SEE ALSO"
	count = split(others, verbs, " ")
	for (i = 1; i <= count; i++)
		print ".BR hone\\-" verbs[i] " (1),"
	print (verb ? ".BR hone (1),\n" : "") "and the manual in share/doc/hone."
}
